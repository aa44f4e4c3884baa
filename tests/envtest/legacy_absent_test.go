package envtest_test

import (
	"context"
	"fmt"

	"github.com/go-logr/logr/funcr"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/gbytes"
	"github.com/prometheus/client_golang/prometheus"
	"k8s.io/client-go/discovery"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/envtest"

	"skyhook.example/operator/api/v1alpha1"
	"skyhook.example/operator/app"
	h "skyhook.example/tests/harness"
)

var _ = It("The operator runs without the legacy CRDs", func() {
	w := h.New()
	var legacyCRDs envtest.CRDInstallOptions
	for _, crd := range h.Environment().CRDs {
		if crd.Spec.Group == v1alpha1.LegacyGroup {
			crd = crd.DeepCopy()
			crd.ResourceVersion, crd.UID = "", ""
			legacyCRDs.CRDs = append(legacyCRDs.CRDs, crd)
		}
	}
	Expect(envtest.UninstallCRDs(w.Config, legacyCRDs)).To(Succeed())
	DeferCleanup(func() error {
		legacyCRDs.MaxTime = h.Patience
		_, err := envtest.InstallCRDs(w.Config, legacyCRDs)
		return err
	})
	Eventually(discovery.NewDiscoveryClientForConfigOrDie(w.Config).ServerGroups).Should(
		HaveField("Groups", Not(ContainElement(HaveField("Name", v1alpha1.LegacyGroup)))))

	// The harness's own operators share a mapper, which remembers the legacy kinds.
	options := w.Operator.Options
	options.Registry = prometheus.NewRegistry()
	managerOptions := app.ManagerOptions(options)
	managerOptions.Metrics.BindAddress, managerOptions.HealthProbeBindAddress, managerOptions.LeaderElection = "0", "0", false
	managerOptions.Controller.SkipNameValidation = new(true)
	log := gbytes.NewBuffer()
	managerOptions.Logger = funcr.New(func(_, line string) { fmt.Fprintln(log, line) }, funcr.Options{})
	manager, err := ctrl.NewManager(w.Config, managerOptions)
	Expect(err).NotTo(HaveOccurred())
	Expect(app.Setup(manager, options)).To(Succeed())
	ctx, stop := context.WithCancel(w.Ctx)
	ended := make(chan error)
	go func() { ended <- manager.Start(ctx) }()
	DeferCleanup(func() error {
		stop()
		return <-ended
	})

	w.AddNode("a")
	w.AddNodeWright("fleet", h.Packages{"tuning": h.Package()})
	w.AwaitStatus("fleet", v1alpha1.StatusComplete)
	// A controller that waits for a missing kind would fail the manager, but only minutes later.
	Expect(string(log.Contents())).To(And(ContainSubstring("Not mirroring a legacy kind"), Not(ContainSubstring(`"controller"="legacy-`))))
})
