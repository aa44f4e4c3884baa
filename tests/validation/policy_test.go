package validation_test

import (
	"context"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

func strategy(fields string) string {
	return "default: {budget: {count: 1}, strategy: {" + fields + "}}"
}
func budget(fields string) string {
	return "default: {budget: {" + fields + "}, strategy: {fixed: {}}}"
}
func compartments(items ...string) string {
	return "{" + budget("count: 1") + ", compartments: [" + strings.Join(items, ", ") + "]}"
}
func compartment(name, selector string) string {
	return "{name: " + name + ", budget: {count: 1}, selector: {" + selector + "}}"
}

var _ = DescribeTable("A DeploymentPolicy", judgePolicy,
	Entry("with a default alone", budget("percent: 100"), accepted),
	Entry("with no spec", "", refused(crd, "default budget: exactly one of percent or count must be set")),
	Entry("with no budget", "default: {strategy: {fixed: {}}}", refused(crd, "default budget: exactly one of percent or count must be set")),
	Entry("with an empty budget", budget(""), refused(crd, "default budget: exactly one of percent or count must be set")),
	Entry("with two budgets", budget("count: 1, percent: 1"), refused(crd, "default budget: percent and count are mutually exclusive")),
	Entry("with a budget of zero", budget("count: 0"), refused(crd, "greater than or equal to 1")),
	Entry("with no strategy", "default: {budget: {count: 1}}", refused(crd, "spec.default.strategy: Required")),
	Entry("with an empty strategy", strategy(""), refused(crd, "default strategy: exactly one of fixed, linear, or exponential must be set")),
	Entry("with two strategies", strategy("fixed: {}, linear: {}"), refused(crd, "default strategy: exactly one of fixed, linear, or exponential")),
	Entry("that never grows", strategy("exponential: {growthFactor: 1}"), refused(crd, "growthFactor", "greater than or equal to 2")),
	Entry("with a threshold over 100", strategy("linear: {batchThreshold: 101}"), refused(crd, "batchThreshold", "less than or equal to 100")),

	Entry("with overlapping compartments", compartments(compartment("all", ""), compartment("gpu", "matchLabels: {gpu: a}")), accepted),
	Entry("with 128 compartments", compartments(repeat(128, compartment("@", "matchLabels: {rack: @}"))), accepted),
	Entry("with 129 compartments", compartments(repeat(129, compartment("@", "matchLabels: {rack: @}"))), refused(crdAlone, "at most 128")),
	Entry("with a reserved name", compartments(compartment("__default__", "")), refused(crd, `"__default__" is reserved`)),
	Entry("with one name twice", compartments(compartment("gpu", ""), compartment("gpu", "matchLabels: {a: b}")), refused(crd, `"gpu" is not unique`)),
	Entry("with one selector twice", compartments(compartment("a", "matchLabels: {p: q, r: s}"), compartment("b", "matchLabels: {r: s, p: q}")),
		refused(crd, `compartment "b" has identical selector to compartment "a"`)),
	Entry("with a bad selector", compartments(compartment("a", "matchExpressions: [{key: a, operator: In}]")), refused(crd, "compartments[0].selector", "has invalid selector")),
	Entry("with an empty budget in a compartment", compartments("{name: a, selector: {}, budget: {}}"),
		refused(crd, "compartments[0].budget", "budget: exactly one of percent or count must be set")),
	Entry("with an empty strategy in a compartment", compartments("{name: a, selector: {}, budget: {count: 1}, strategy: {}}"),
		refused(crd, "compartments[0].strategy", "strategy: exactly one of fixed")),
)

var _ = It("A DeploymentPolicy is stored with its strategy's defaults", func(ctx context.Context) {
	stored := store(ctx, policyKinds[0], strategy("exponential: {}"))
	Expect(stored.Object["spec"]).To(Equal(fromYAML("{resetBatchStateOnCompletion: true, " +
		strategy("exponential: {initialBatch: 1, batchThreshold: 100, safetyLimit: 50, growthFactor: 2}") + "}")))
})
