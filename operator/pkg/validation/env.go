package validation

import (
	"regexp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"
)

var (
	// spec.host is an old name for spec.nodeName, which the API server still takes.
	podFields = []string{
		"metadata.name", "metadata.namespace", "metadata.uid", "spec.nodeName", "spec.host", "spec.serviceAccountName",
		"status.hostIP", "status.hostIPs", "status.podIP", "status.podIPs",
	}
	podMetadataEntry  = regexp.MustCompile(`^metadata\.(labels|annotations)\['(.*)'\]$`)
	containerResource = regexp.MustCompile(`^(limits|requests)\.(cpu|memory|ephemeral-storage|hugepages-.+)$`)
	cpuDivisors       = []string{"1m", "1"}
	byteDivisors      = []string{"1", "1k", "1M", "1G", "1T", "1P", "1E", "1Ki", "1Mi", "1Gi", "1Ti", "1Pi", "1Ei"}
)

// checkEnv refuses what every supported API server refuses in a pod.
func checkEnv(env []corev1.EnvVar, path *field.Path) field.ErrorList {
	var errs field.ErrorList
	for i, variable := range env {
		at := path.Index(i)
		if problems := validation.IsRelaxedEnvVarName(variable.Name); len(problems) > 0 {
			// The usual mistake is "NAME=value", so the name is as secret as a value.
			errs = append(errs, field.Invalid(at.Child("name"), field.OmitValueType{}, strings.Join(problems, "; ")))
		}
		if variable.ValueFrom == nil {
			continue
		}
		if variable.Value != "" {
			errs = append(errs, field.Forbidden(at.Child("valueFrom"), "may not be set together with value; remove one"))
		}
		errs = append(errs, checkEnvSource(variable.ValueFrom, at.Child("valueFrom"))...)
	}
	return errs
}

func checkEnvSource(source *corev1.EnvVarSource, path *field.Path) field.ErrorList {
	set := countTrue(source.FieldRef != nil, source.ResourceFieldRef != nil, source.ConfigMapKeyRef != nil,
		source.SecretKeyRef != nil, source.FileKeyRef != nil)
	switch {
	case set != 1:
		return field.ErrorList{field.Required(path, "set exactly one of fieldRef, resourceFieldRef, configMapKeyRef and secretKeyRef")}
	case source.FieldRef != nil:
		return checkFieldRef(source.FieldRef, path.Child("fieldRef"))
	case source.ResourceFieldRef != nil:
		return checkResourceFieldRef(source.ResourceFieldRef, path.Child("resourceFieldRef"))
	case source.ConfigMapKeyRef != nil:
		return checkKeyRef(source.ConfigMapKeyRef.Name, source.ConfigMapKeyRef.Key, path.Child("configMapKeyRef"))
	case source.SecretKeyRef != nil:
		return checkKeyRef(source.SecretKeyRef.Name, source.SecretKeyRef.Key, path.Child("secretKeyRef"))
	}
	return field.ErrorList{field.Forbidden(path.Child("fileKeyRef"), "needs an emptyDir volume, which package pods lack; use configMapKeyRef or secretKeyRef")}
}

func checkFieldRef(ref *corev1.ObjectFieldSelector, path *field.Path) field.ErrorList {
	if ref.APIVersion != "" && ref.APIVersion != "v1" {
		return field.ErrorList{field.NotSupported(path.Child("apiVersion"), ref.APIVersion, []string{"v1"})}
	}
	if entry := podMetadataEntry.FindStringSubmatch(ref.FieldPath); entry != nil {
		key := entry[2]
		if entry[1] == "annotations" {
			key = strings.ToLower(key)
		}
		return invalidIf(validation.IsQualifiedName(key), path.Child("fieldPath"), ref.FieldPath)
	}
	if !slices.Contains(podFields, ref.FieldPath) {
		return field.ErrorList{field.NotSupported(path.Child("fieldPath"), ref.FieldPath,
			slices.Concat(podFields, []string{"metadata.labels['KEY']", "metadata.annotations['KEY']"}))}
	}
	return nil
}

func checkResourceFieldRef(ref *corev1.ResourceFieldSelector, path *field.Path) field.ErrorList {
	if !containerResource.MatchString(ref.Resource) {
		return invalid(path.Child("resource"), ref.Resource, `must be "limits." or "requests." and then cpu, memory, ephemeral-storage or hugepages-SIZE`)
	}
	divisors := byteDivisors
	if strings.HasSuffix(ref.Resource, ".cpu") {
		divisors = cpuDivisors
	}
	// String caches its result, so it gets a copy.
	if divisor := ref.Divisor; !divisor.IsZero() && !slices.Contains(divisors, divisor.String()) {
		return field.ErrorList{field.NotSupported(path.Child("divisor"), divisor.String(), divisors)}
	}
	return nil
}

func checkKeyRef(name, key string, path *field.Path) field.ErrorList {
	return slices.Concat(
		invalidIf(validation.IsDNS1123Subdomain(name), path.Child("name"), name),
		invalidIf(validation.IsConfigMapKey(key), path.Child("key"), key),
	)
}

func countTrue(conditions ...bool) int {
	count := 0
	for _, holds := range conditions {
		if holds {
			count++
		}
	}
	return count
}
