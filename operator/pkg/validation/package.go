package validation

import (
	"regexp"
	"slices"

	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"skyhook.example/operator/api/v1alpha1"
)

var packageName = regexp.MustCompile(`^[a-z][-a-z0-9]{0,41}[a-z]$`)

func checkPackage(name string, pkg v1alpha1.Package, path *field.Path) field.ErrorList {
	return slices.Concat(
		checkPackageName(name, pkg, path),
		checkConfigMap(pkg.ConfigMap, path.Child("configMap")),
		checkConfigInterrupts(pkg, path.Child("configInterrupts")),
		checkImage(pkg.Image, path.Child("image")),
		checkVersion(name, pkg, path.Child("version")),
		checkDigest(pkg.ContainerSHA, path.Child("containerSHA")),
		checkAgentImage(pkg.AgentImageOverride, path.Child("agentImageOverride")),
		checkEnv(pkg.Env, path.Child("env")),
		checkResources(pkg.Resources, path.Child("resources")),
		checkUninstall(pkg.Uninstall, path.Child("uninstall")),
		checkNotNegative(pkg.StageTimeout, path.Child("stageTimeout"), "stageTimeout"),
	)
}

func checkPackageName(name string, pkg v1alpha1.Package, path *field.Path) field.ErrorList {
	if pkg.Name != "" && pkg.Name != name {
		return invalid(path.Child("name"), pkg.Name, "Do not explicitly set the name: the key in packages is the name")
	}
	if !packageName.MatchString(name) {
		return invalid(path, name,
			"package name [%s] is not valid: use 2 to 43 lower-case letters, digits and hyphens, with a letter at each end", name)
	}
	return nil
}

func checkVersion(name string, pkg v1alpha1.Package, path *field.Path) field.ErrorList {
	if !validVersion(pkg.Version) {
		return invalid(path, pkg.Version, `version string for %s is invalid: use a semantic version such as "1.2.3"`, name)
	}
	if pkg.ContainerSHA == "" && !imageTag.MatchString(pkg.Version) {
		return invalid(path, pkg.Version,
			`is not a valid image tag, which has no "+" and at most 128 characters; change it, or pull by containerSHA`)
	}
	return nil
}

func checkResources(resources *v1alpha1.Resources, path *field.Path) field.ErrorList {
	if resources == nil {
		return nil
	}
	all := []resource.Quantity{resources.CPURequest, resources.CPULimit, resources.MemoryRequest, resources.MemoryLimit}
	switch {
	case !slices.ContainsFunc(all, func(q resource.Quantity) bool { return !q.IsZero() }):
		return nil
	case slices.ContainsFunc(all, func(q resource.Quantity) bool { return q.IsZero() }):
		return field.ErrorList{field.Required(path, "all of cpuRequest, cpuLimit, memoryRequest, memoryLimit must be set, or none")}
	}
	return slices.Concat(
		checkRequestAndLimit("cpu", resources.CPURequest, resources.CPULimit, path),
		checkRequestAndLimit("memory", resources.MemoryRequest, resources.MemoryLimit, path),
	)
}

func checkRequestAndLimit(kind string, request, limit resource.Quantity, path *field.Path) field.ErrorList {
	switch {
	case request.Sign() < 0:
		return invalid(path.Child(kind+"Request"), request.String(), "must be positive")
	case limit.Sign() < 0:
		return invalid(path.Child(kind+"Limit"), limit.String(), "must be positive")
	case limit.Cmp(request) < 0:
		return invalid(path.Child(kind+"Limit"), limit.String(), "%[1]sLimit must be >= %[1]sRequest (%[2]s)", kind, request.String())
	}
	return nil
}

func checkUninstall(uninstall *v1alpha1.Uninstall, path *field.Path) field.ErrorList {
	if uninstall != nil && uninstall.Apply && !uninstall.Enabled {
		return field.ErrorList{field.Forbidden(path.Child("apply"), "uninstall.apply requires uninstall.enabled to be true")}
	}
	return nil
}
