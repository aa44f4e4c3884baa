package validation_test

import (
	"context"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"skyhook.example/operator/api/v1alpha1"
)

var (
	crdKind     = schema.GroupVersionKind{Group: "apiextensions.k8s.io", Version: "v1", Kind: "CustomResourceDefinition"}
	bindingKind = schema.GroupVersionKind{Group: "admissionregistration.k8s.io", Version: "v1", Kind: "ValidatingAdmissionPolicyBinding"}
)

// storeUnchecked creates a NodeWright as an earlier operator would have let it be, and returns once the rules are back.
func storeUnchecked(ctx context.Context, object *unstructured.Unstructured) {
	GinkgoHelper()
	const packageRules = "/spec/versions/0/schema/openAPIV3Schema/properties/spec/properties/packages/x-kubernetes-validations"
	definition, binding := manifest(crdKind, "nodewrights."+v1alpha1.Group, ""), manifest(bindingKind, "nodewright-rules", "")
	Expect(server.Get(ctx, client.ObjectKeyFromObject(definition), definition)).To(Succeed())
	strict := definition.DeepCopy()
	enforce := func(action string) {
		Expect(server.Patch(ctx, binding, client.RawPatch(types.MergePatchType, []byte(`{"spec":{"validationActions":["`+action+`"]}}`)))).To(Succeed())
	}

	enforce("Audit")
	Expect(server.Patch(ctx, definition, client.RawPatch(types.JSONPatchType, []byte(`[{"op":"remove","path":"`+packageRules+`"}]`)))).To(Succeed())
	Eventually(func() error { return server.Create(ctx, object) }, "1m", "200ms").Should(Succeed())

	enforce("Deny")
	Expect(server.Patch(ctx, strict, client.MergeFrom(withoutSpec(strict)))).To(Succeed())
	for _, probe := range []string{packages(needs("aa", "aa")), pkg("configMap: {a/b: x}")} {
		Eventually(func() error {
			return server.Create(ctx, manifest(v1alpha1.NodeWrightKind, "probe", probe), client.DryRunAll)
		}, "1m", "200ms").Should(MatchError(ContainSubstring("spec.packages")))
	}
}

func withoutSpec(object *unstructured.Unstructured) *unstructured.Unstructured {
	bare := object.DeepCopy()
	delete(bare.Object, "spec")
	return bare
}

var _ = It("A stored NodeWright that breaks newer rules can be marked, paused, edited elsewhere and deleted", Serial, func(ctx context.Context) {
	broken := packages(needs("aa", "bb"), needs("bb", "aa"), named("cc", "configMap: {etc/a.conf: x}"))
	stored := manifest(v1alpha1.NodeWrightKind, strings.Repeat("n", v1alpha1.MaxNameLength+1), broken)
	storeUnchecked(ctx, stored)

	stored.Object["status"] = fromYAML("status: erroring")
	Expect(server.Status().Update(ctx, stored)).To(Succeed())
	stored.SetAnnotations(map[string]string{v1alpha1.AnnotationPause: v1alpha1.True})
	Expect(server.Update(ctx, stored)).To(Succeed())
	Expect(edit(ctx, stored, paced(broken))).To(Succeed())
	expectRefusal(edit(ctx, stored, packages(needs("aa", "bb"), needs("bb", "aa"))), "dependency cycle")
	Expect(server.Delete(ctx, stored)).To(Succeed())
})
