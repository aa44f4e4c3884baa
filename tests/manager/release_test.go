package manager_test

import (
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"
	authenticationv1 "k8s.io/api/authentication/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/yaml"
	"sigs.k8s.io/controller-runtime/pkg/client"

	h "skyhook.example/tests/harness"
)

const managerName = "nodewright-controller-manager"

// release is the chart, installed in a World's namespace. Nothing there runs its Deployment.
type release struct {
	*h.World
	objects []*unstructured.Unstructured
}

// install lets the account "scraper" read the metrics.
func install() *release {
	GinkgoHelper()
	r := &release{World: h.New()}
	helm := os.Getenv("HELM")
	if helm == "" {
		helm = strings.TrimSpace(output(filepath.Join(h.RepositoryRoot(), "tools", "tool"), "helm"))
	}
	manifests := output(helm, "template", "prod", filepath.Join(h.RepositoryRoot(), "chart"), "--namespace", r.Namespace,
		"--set", "metrics.addServiceAccountBinding=true,metrics.serviceAccountName=scraper,metrics.serviceAccountNamespace="+r.Namespace,
		"--set", "metrics.prometheusRule.enabled=true,metrics.dashboard.enabled=true")

	for documents := yaml.NewYAMLToJSONDecoder(strings.NewReader(manifests)); ; {
		object := &unstructured.Unstructured{}
		err := documents.Decode(&object.Object)
		if errors.Is(err, io.EOF) {
			return r
		}
		Expect(err).NotTo(HaveOccurred())
		r.objects = append(r.objects, object)
		// The harness has installed our CRDs, and nobody the Prometheus Operator's.
		if kind := object.GetKind(); kind != "" && kind != "CustomResourceDefinition" && kind != "PrometheusRule" {
			Expect(r.Client.Create(r.Ctx, object, client.FieldValidation(metav1.FieldValidationStrict))).To(Succeed())
			DeferCleanup(func() error { return client.IgnoreNotFound(r.Client.Delete(r.Ctx, object)) })
		}
	}
}

func output(program string, args ...string) string {
	GinkgoHelper()
	command := exec.Command(program, args...)
	command.Env, command.Stderr = append(os.Environ(), "KUBECONFIG="+os.DevNull), GinkgoWriter
	text, err := command.Output()
	Expect(err).NotTo(HaveOccurred())
	return string(text)
}

// named returns the release's objects of a kind whose names end so.
func named[T any](r *release, kind, suffix string) []T {
	GinkgoHelper()
	var found []T
	for _, object := range r.objects {
		if object.GetKind() == kind && strings.HasSuffix(object.GetName(), suffix) {
			var typed T
			Expect(runtime.DefaultUnstructuredConverter.FromUnstructured(object.Object, &typed)).To(Succeed())
			found = append(found, typed)
		}
	}
	Expect(found).NotTo(BeEmpty(), "the chart has no %s *%s", kind, suffix)
	return found
}

func (r *release) pod() corev1.PodSpec {
	GinkgoHelper()
	return named[appsv1.Deployment](r, "Deployment", managerName)[0].Spec.Template.Spec
}

// token creates a service account and returns a token of it.
func (r *release) token(name string) string {
	GinkgoHelper()
	account, request := &corev1.ServiceAccount{ObjectMeta: metav1.ObjectMeta{Namespace: r.Namespace, Name: name}}, &authenticationv1.TokenRequest{}
	Expect(client.IgnoreAlreadyExists(r.Client.Create(r.Ctx, account))).To(Succeed())
	Expect(r.Client.SubResource("token").Create(r.Ctx, account, request)).To(Succeed())
	return request.Status.Token
}
