package validation_test

import (
	"context"
	"fmt"
	"strings"

	. "github.com/onsi/ginkgo/v2"
)

var digest = "sha256:" + strings.Repeat("a", 64)

// packages is a spec with these entries, and pkg one with a sound package that has these fields too.
func packages(entries ...string) string { return "packages: {" + strings.Join(entries, ", ") + "}" }
func pkg(fields string) string          { return packages(named("tuning", fields)) }
func named(name, fields string) string {
	return name + ": {image: example.com/tuning, version: 1.0.0, " + fields + "}"
}

func image(image string) string {
	return packages(fmt.Sprintf("tuning: {version: 1.0.0, image: %q}", image))
}
func resources(cpuRequest, cpuLimit, memoryRequest, memoryLimit string) string {
	return pkg(fmt.Sprintf("resources: {cpuRequest: %s, cpuLimit: %s, memoryRequest: %s, memoryLimit: %s}", cpuRequest, cpuLimit, memoryRequest, memoryLimit))
}
func needs(name, other string) string { return named(name, "dependsOn: {"+other+": 1.0.0}") }
func costs(key string) string {
	return pkg(fmt.Sprintf("configMap: {a.conf: x}, configInterrupts: {%q: {type: reboot}}", key))
}
func from(source string) string { return pkg("env: [{name: A, valueFrom: {" + source + "}}]") }

var _ = DescribeTable("A version", func(ctx context.Context, valid bool, versions ...string) {
	want := accepted
	if !valid {
		want = refused(crd, "version string for tuning is invalid")
	}
	for _, version := range versions {
		By(version)
		judgeNodeWright(ctx, packages(fmt.Sprintf("tuning: {image: tuning, containerSHA: %q, version: %q}", digest, version)), want)
	}
},
	Entry("may be semantic, or short", true, "1.2.3", "v1.2.3", "1.2", "1", "0", "2024.7.6", "1.2.3-rc.1", "1.2.3-0a.-", "1.2.3+b.01"),
	Entry("may be nothing else", false, "", "v", "latest", "1.02.3", "1.2-rc.1", "1.2+b", "2024/07/06", "1.2.3.4", "1.2.3-01", "1.2.3-", "vv1", "1.2.3\n"),
)

var _ = DescribeTable("A package", judgeNodeWright,
	Entry("with its own name", pkg("name: tuning"), accepted),
	Entry("with another name", pkg("name: other"), refused(crd, "Do not explicitly set the name")),
	Entry("with a name of 43 characters", packages(named(strings.Repeat("a", 43), "")), accepted),
	Entry("with a name of 44 characters", packages(named(strings.Repeat("a", 44), "")), refused(crd, "] is not valid")),
	Entry("with a name of one letter", packages(named("a", "")), refused(crd, "package name [a] is not valid")),
	Entry("with a name that ends in a digit", packages(named("sound", ""), named("cuda12", "")), refused(crd, "package name [cuda12] is not valid")),
	Entry("among 129", packages(repeat(129, named("@", ""))), refused(crdAlone, "at most 128")),

	Entry("with an unquoted version", packages("tuning: {image: tuning, version: 1.10}"), refused(crdUndecodable, "version", "must be of type string")),
	Entry("with build metadata and no digest", packages("tuning: {image: tuning, version: 1.0.0+b}"), refused(admissionPolicy, "spec.packages[tuning].version", "not a valid image tag")),
	Entry("from a registry with a port", image("host:5000/tuning"), accepted),
	Entry("with a tag", image("host:5000/tuning:1"), refused(crd, "spec.packages[tuning].image", "contains an inline tag")),
	Entry("with an empty tag", image("tuning:"), refused(crd, "contains an inline tag")),
	Entry("with an inline digest", image("tuning@"+digest), refused(crd, "contains an inline digest")),
	Entry("with a URL for an image", image("https://example.com/tuning"), refused(operator, "is not an image repository")),
	Entry("with a short digest", pkg(`containerSHA: "sha256:abc"`), refused(crd, "containerSHA")),
	Entry("with a bad agent image", pkg(`agentImageOverride: "agent 1"`), refused(operator, "is not an image reference")),
	Entry("with an unknown interrupt", pkg("interrupt: {type: shutdown}"), refused(crdAlone, "interrupt.type")),

	Entry("with an interrupt for a key", costs("a.conf"), accepted),
	Entry("with an interrupt for a pattern", costs("*.conf"), accepted),
	Entry("with an interrupt for a pattern with a class", costs("[ab].c?n*"), accepted),
	Entry("with an interrupt for no key", costs("b.conf"), refused(crd, "b.conf", "doesn't exist as a configmap")),
	Entry("with an interrupt and no configMap", pkg("configInterrupts: {a: {type: noop}}"), refused(crd, "doesn't exist as a configmap")),
	Entry("with a pattern that matches nothing", costs("*.co.f"), refused(admissionPolicy, "*.co.f", "does not match any configMap keys")),
	Entry("with a malformed pattern", costs("[a*"), refused(operator, "malformed pattern")),
	Entry("with a path for a config key", pkg("configMap: {etc/a.conf: x}"), refused(admissionPolicy, "etc/a.conf", "is not a valid configMap key")),
	Entry("with .. for a config key", pkg(`configMap: {"..": x}`), refused(admissionPolicy, "is not a valid configMap key")),
	Entry("with over 1 MiB of config", pkg("configMap: {big: "+strings.Repeat("x", 1<<20+1)+"}"), refused(operator, "move large files into the image")),
	Entry("with more config keys than a node can record", pkg("configMap: {"+repeat(1200, "file-@: x")+"}"), refused(operator, "use fewer or shorter keys")),

	Entry("with integer resources", resources("1", "2", "1000000", "1Gi"), accepted),
	Entry("with equal resources in different units", resources("4000m", "4", "1024Mi", "1Gi"), accepted),
	Entry("with zero resources", resources("0", `"0"`, "0Mi", "0Gi"), accepted),
	Entry("with empty resources", pkg("resources: {}"), accepted),
	Entry("with one resource", pkg("resources: {cpuLimit: 1}"), refused(crd, "all of cpuRequest, cpuLimit, memoryRequest, memoryLimit must be set")),
	Entry("with one resource zero", resources("0", "1", "1Gi", "1Gi"), refused(crd, "all of cpuRequest")),
	Entry("with a negative resource", resources("-1", "1", "1Gi", "1Gi"), refused(crd, "cpuRequest", "must be positive")),
	Entry("with a CPU limit under the request", resources("1", "500m", "1Gi", "1Gi"), refused(admissionPolicy, "cpuLimit must be >= cpuRequest")),
	Entry("with a memory limit under the request", resources("1", "1", "1Gi", "1G"), refused(admissionPolicy, "memoryLimit must be >= memoryRequest")),
	Entry("with a unit that Kubernetes lacks", resources("1", "1", "1GB", "1Gi"), refused(crdUndecodable, "memoryRequest")),
	Entry("with a fraction in an exponent", resources("1", `"1e1.5"`, "1Gi", "1Gi"), refused(crdUndecodable, "cpuLimit")),
	Entry("with a vast exponent", resources("1", `"1e999"`, "1Gi", "1Gi"), refused(crdAlone, "cpuLimit")),

	Entry("to be uninstalled", pkg("uninstall: {enabled: true, apply: true}"), accepted),
	Entry("to be uninstalled, that cannot be", pkg("uninstall: {apply: true}"), refused(crd, "uninstall.apply requires uninstall.enabled to be true")),
	Entry("with a negative stage timeout", pkg("stageTimeout: -1m"), refused(crd, "stageTimeout must be greater than or equal to 0")),

	Entry("with a diamond of dependencies", packages(named("aa", "dependsOn: {bb: 1.0.0, cc: 1.0.0}"), needs("bb", "dd"), needs("cc", "dd"), named("dd", "")), accepted),
	Entry("that needs no version", packages(named("aa", `dependsOn: {bb: ""}`), named("bb", "")), refused(crd, "DependsOn version is empty for [bb]")),
	Entry("that needs a missing one", packages(needs("aa", "bb")), refused(crd, "graph is not valid, missing bb|1.0.0")),
	Entry("that needs another spelling of a version", packages(named("aa", "dependsOn: {bb: v1.0.0}"), named("bb", "")), refused(crd, "missing bb|v1.0.0")),
	Entry("that needs itself", packages(needs("aa", "aa")), refused(crd, "dependency cycle: aa|1.0.0 -> aa|1.0.0;")),
	Entry("in a cycle of two", packages(needs("aa", "bb"), needs("bb", "aa")), refused(crd, "dependency cycle: aa|1.0.0 -> bb|1.0.0 -> aa|1.0.0;")),
	Entry("in a cycle of three", packages(needs("aa", "bb"), needs("bb", "cc"), needs("cc", "aa")),
		refused(operator, "dependency cycle: aa|1.0.0 -> bb|1.0.0 -> cc|1.0.0 -> aa|1.0.0;")),

	Entry("with every kind of variable", pkg(`env: [{name: A, value: "$(B)"}, {name: B, valueFrom: {fieldRef: {fieldPath: spec.nodeName}}},
		{name: C, valueFrom: {secretKeyRef: {name: token, key: a.b}}}, {name: D, valueFrom: {configMapKeyRef: {name: site, key: a}}},
		{name: E, valueFrom: {resourceFieldRef: {resource: limits.memory, divisor: 1Mi}}},
		{name: F, valueFrom: {fieldRef: {fieldPath: "metadata.labels['app']"}}}]`), accepted),
	Entry("with a value in a variable's name", pkg(`env: [{name: "A=b"}]`), refused(operator, "env[0].name")),
	Entry("with a variable of two sources", pkg("env: [{name: A, value: x, valueFrom: {fieldRef: {fieldPath: spec.nodeName}}}]"), refused(operator, "together with value")),
	Entry("with a variable of no source", from(""), refused(operator, "set exactly one of")),
	Entry("with a variable from no field", from("fieldRef: {fieldPath: spec.node}"), refused(operator, "fieldRef.fieldPath")),
	Entry("with a variable from no secret", from("secretKeyRef: {key: a}"), refused(operator, "secretKeyRef.name")),
	Entry("with a variable from no resource", from("resourceFieldRef: {resource: cpu}"), refused(operator, "resourceFieldRef.resource")),
	Entry("with a divisor that Go cannot read", from(`resourceFieldRef: {resource: limits.cpu, divisor: "1e.5"}`), refused(crdUndecodable, "divisor")),
)

var _ = It("A NodeWright of 128 packages, each needing all before it, is within the cost limits", func(ctx context.Context) {
	entries := make([]string, 128)
	for i := range entries {
		entries[i] = named(letters(i), "dependsOn: {"+repeat(i, "@: 1.0.0")+"}, configMap: {"+repeat(8, "@: x")+"}, "+
			"configInterrupts: {"+repeat(8, "@*: {type: noop}")+"}, uninstall: {enabled: true}")
	}
	judgeNodeWright(ctx, packages(entries...), accepted)
})
