package validation_test

import (
	"context"
	"fmt"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	legacyapi "skyhook.example/operator/api/legacy/v1alpha1"
	"skyhook.example/operator/api/v1alpha1"
	"skyhook.example/operator/pkg/validation"
)

const (
	permanent    = "enabled: false"
	removable    = "enabled: true"
	uninstalling = "enabled: true, apply: true"
	onNodes      = true
	gone         = false
)

// paced keeps the warning about an unbounded rollout out of the way.
func paced(spec string) string { return "{interruptionBudget: {count: 1}, " + spec + "}" }

func at(version, uninstall string) string {
	return paced(packages(fmt.Sprintf("tuning: {image: tuning, containerSHA: %q, version: %q, uninstall: {%s}}", digest, version, uninstall)))
}

func reportInstalled(ctx context.Context, stored *unstructured.Unstructured, key string) {
	GinkgoHelper()
	stored.Object["status"] = fromYAML(fmt.Sprintf("installedPackages: [%q]", key))
	Expect(server.Status().Update(ctx, stored)).To(Succeed())
}

var _ = DescribeTable("Editing a package at 2.0.0", func(ctx context.Context, uninstall string, installed bool, spec string, refusal ...string) {
	for _, kind := range wrightKinds {
		stored := store(ctx, kind, at("2.0.0", uninstall))
		if installed {
			reportInstalled(ctx, stored, "tuning|2.0.0")
		}
		if err := edit(ctx, stored, spec); len(refusal) == 0 {
			Expect(err).NotTo(HaveOccurred())
		} else {
			expectRefusal(err, append(refusal, "package [tuning]")...)
		}
	}
},
	Entry("removes one that cannot be uninstalled", permanent, onNodes, packages()),
	Entry("removes one that is gone", removable, gone, packages()),
	Entry("does not remove one that is installed", removable, onNodes, packages(), "wait for completion before removing from spec"),
	Entry("does not remove one that is being uninstalled", uninstalling, onNodes, packages(named("other", "")), "wait for completion"),
	Entry("does not remove it along with all packages", removable, onNodes, "{}", "wait for completion"),
	Entry("does not remove it along with the spec", removable, onNodes, "", "wait for completion"),
	Entry("upgrades", removable, onNodes, at("10.0.0", removable)),
	Entry("gives up the ability to uninstall", removable, onNodes, at("2.0.0", permanent)),
	Entry("downgrades one that cannot be uninstalled", permanent, onNodes, at("1.0.0", removable)),
	Entry("downgrades one that has been uninstalled", uninstalling, gone, at("1.0.0", removable)),
	Entry("does not downgrade before an uninstall", removable, gone, at("1.0.0", removable), "downgrade not allowed", "set uninstall.apply=true first"),
	Entry("does not downgrade along with the uninstall", removable, onNodes, at("1.0.0", uninstalling), "set uninstall.apply=true first"),
	Entry("does not downgrade during the uninstall", uninstalling, onNodes, at("1.0.0", removable), "downgrade not allowed", "uninstall has not yet completed"),
)

var _ = It("The API server and the operator order versions alike", func(ctx context.Context) {
	versions := []string{
		"0.9.10", "1.0.0-9", "1.0.0-10", "1.0.0--", "1.0.0-1a", "1.0.0-a", "1.0.0-a.2", "1.0.0-a.10", "1.0.0-a.b", "1.0.0-a-b+x", "1.0.0-rc1",
		"1", "v1.0.0", "1.0.0+b-1", "1.2", "1.10.0", "20240101120000.0.1",
	}
	for _, from := range versions {
		stored := store(ctx, v1alpha1.NodeWrightKind, at(from, removable))
		for _, to := range versions {
			outcome := Succeed()
			if validation.CompareVersions(to, from) < 0 {
				outcome = MatchError(ContainSubstring("downgrade not allowed"))
			}
			Expect(edit(ctx, stored, at(to, removable))).To(outcome, "from %s to %s", from, to)
		}
	}
})

var _ = Describe("Warnings", func() {
	DescribeTable("on a new NodeWright that may take every node at once", func(ctx context.Context, spec string, warns int) {
		Expect(server.Create(ctx, manifest(v1alpha1.NodeWrightKind, "tuning", spec), client.DryRunAll)).To(Succeed())
		Expect(warnings).To(HaveLen(warns))
		Expect(warnings).NotTo(ContainElement(Not(ContainSubstring("selects every node"))))
	},
		Entry("come with no selector and no budget", pkg(""), 1),
		Entry("do not come with a budget", paced(pkg("")), 0),
		Entry("do not come with a policy", "deploymentPolicy: careful", 0),
		Entry("do not come with a selector", "nodeSelectors: {matchLabels: {a: b}}", 0),
	)

	DescribeTable("on an edit", func(ctx context.Context, before, after string, says ...string) {
		Expect(edit(ctx, store(ctx, v1alpha1.NodeWrightKind, before), after)).To(Succeed())
		Expect(warnings).To(HaveLen(len(says)))
		for _, words := range says {
			Expect(warnings).To(ContainElement(ContainSubstring("package [tuning]: " + words)))
		}
	},
		Entry("do not come with an upgrade", at("1.0.0", removable), at("2.0.0", removable)),
		Entry("tell of a cancelled uninstall", at("1.0.0", uninstalling), at("1.0.0", removable), "uninstall cancelled"),
		Entry("tell of a version that stays uninstalled", at("1.0.0", uninstalling), at("2.0.0", uninstalling), "the new version is not installed"),
		Entry("tell of an image that reaches no node", paced(image("one")), paced(image("two")), "a new image does not reach"),
	)

	It("tell that a Skyhook is deprecated, except when it is paused, and that its mirror outlives it", func(ctx context.Context) {
		stored := store(ctx, legacyapi.SkyhookKind, paced(pkg("")))
		Expect(warnings).To(ConsistOf(ContainSubstring("skyhook.nvidia.com is deprecated")))

		warnings = nil
		stored.SetAnnotations(map[string]string{legacyapi.Key(v1alpha1.AnnotationPause): v1alpha1.True})
		Expect(server.Update(ctx, stored)).To(Succeed())
		Expect(warnings).To(BeEmpty())

		Expect(server.Delete(ctx, stored)).To(Succeed())
		Expect(warnings).To(ConsistOf(HaveSuffix("kubectl delete nodewrights.nodewright.nvidia.com " + stored.GetName())))
	})
})
