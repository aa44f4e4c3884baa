// Package harness runs the operator against a real API server, for Ginkgo specs.
//
// A suite calls Suite once. Each spec then calls Start for a World: an empty cluster, an operator,
// and stand-ins for the parts of Kubernetes that envtest lacks. Races are staged from outside, with
// an Interceptor. Helpers fail the running spec instead of returning errors.
package harness

import (
	"crypto/rand"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"strings"
	"time"

	"github.com/go-logr/logr"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/serializer"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"
	"k8s.io/client-go/rest"
	"k8s.io/klog/v2"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/envtest"

	legacy "skyhook.example/operator/api/legacy/v1alpha1"
	"skyhook.example/operator/api/v1alpha1"
)

// Patience is how long a spec waits for something that should happen. Only a failing spec spends it.
const Patience = 90 * time.Second

// plane is this process's control plane. Parallel Ginkgo processes each have their own.
var plane struct {
	env     *envtest.Environment
	config  *rest.Config
	scheme  *runtime.Scheme
	decoder runtime.Decoder
	mapper  meta.RESTMapper
	client  client.WithWatch
}

// Suite starts a control plane before the suite and stops it afterwards: var _ = harness.Suite().
func Suite() bool {
	return BeforeSuite(func() {
		SetDefaultEventuallyTimeout(Patience)
		SetDefaultEventuallyPollingInterval(20 * time.Millisecond)
		ctrl.SetLogger(logr.Discard())
		klog.SetLogger(logr.Discard())
		startControlPlane()
	})
}

// Environment is the running control plane, for specs that add users to it.
func Environment() *envtest.Environment { return plane.env }

func startControlPlane() {
	plane.scheme = runtime.NewScheme()
	kinds := runtime.NewSchemeBuilder(clientgoscheme.AddToScheme, v1alpha1.AddToScheme, legacy.AddToScheme)
	Expect(kinds.AddToScheme(plane.scheme)).To(Succeed())
	plane.decoder = serializer.NewCodecFactory(plane.scheme).UniversalDeserializer()

	root := RepositoryRoot()
	plane.env = &envtest.Environment{
		UseExistingCluster:       new(false),
		BinaryAssetsDirectory:    binaries(root),
		CRDDirectoryPaths:        []string{filepath.Join(root, "operator", "config", "crd")},
		ErrorIfCRDPathMissing:    true,
		CRDInstallOptions:        envtest.CRDInstallOptions{MaxTime: 2 * time.Minute},
		ControlPlaneStartTimeout: 3 * time.Minute,
		ControlPlaneStopTimeout:  time.Minute,
	}
	token, tokens := rand.Text(), filepath.Join(GinkgoT().TempDir(), "tokens.csv")
	Expect(os.WriteFile(tokens, []byte(token+",admin,admin,system:masters\n"), 0o600)).To(Succeed())
	plane.env.ControlPlane.GetAPIServer().Configure().
		Set("token-auth-file", tokens).
		// No node controller would lift the not-ready taint that this plugin puts on new nodes.
		Set("disable-admission-plugins", "ServiceAccount,TaintNodesByCondition").
		// A consistent list from the watch cache waits up to 100 ms for etcd's progress report.
		Set("watch-cache", "false").
		Set("enable-priority-and-fairness", "false").
		Set("delete-collection-workers", "4")

	admin, err := startSparingTheCollector(plane.env)
	Expect(err).NotTo(HaveOccurred(), "starting the control plane")
	DeferCleanup(plane.env.Stop)
	// The API server would verify a client certificate again at every request.
	plane.config = rest.AnonymousClientConfig(admin)
	plane.config.BearerToken = token
	plane.config.QPS = -1
	plane.config.DisableCompression = true
	plane.config.WarningHandler = rest.NoWarnings{}

	plane.client, err = client.NewWithWatch(plane.config, client.Options{Scheme: plane.scheme})
	Expect(err).NotTo(HaveOccurred())
	plane.mapper = plane.client.RESTMapper()
}

// startSparingTheCollector trades memory for the fifth of its CPU that the control plane spends on garbage.
// It can only inherit the setting, which programs that specs start later must not.
func startSparingTheCollector(env *envtest.Environment) (*rest.Config, error) {
	if _, chosen := os.LookupEnv("GOGC"); !chosen {
		Expect(os.Setenv("GOGC", "400")).To(Succeed())
		defer func() { Expect(os.Unsetenv("GOGC")).To(Succeed()) }()
		debug.SetGCPercent(400)
	}
	return env.Start()
}

func binaries(root string) string {
	if dir := os.Getenv("KUBEBUILDER_ASSETS"); dir != "" {
		return dir
	}
	tool := exec.Command(filepath.Join(root, "tools", "tool"), "envtest")
	tool.Stderr = os.Stderr
	dir, err := tool.Output()
	Expect(err).NotTo(HaveOccurred(), "installing the API server with tools/tool; KUBEBUILDER_ASSETS names another")
	return strings.TrimSpace(string(dir))
}

// RepositoryRoot is the nearest directory above the suite that holds go.work.
func RepositoryRoot() string {
	dir, err := os.Getwd()
	Expect(err).NotTo(HaveOccurred())
	for {
		if _, err := os.Stat(filepath.Join(dir, "go.work")); err == nil {
			return dir
		}
		Expect(filepath.Dir(dir)).NotTo(Equal(dir), "run the suite from inside the repository")
		dir = filepath.Dir(dir)
	}
}
