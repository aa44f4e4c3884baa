package validation

import (
	"regexp"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"
)

// The grammar of image references that the kubelet applies.
const (
	hostLabel     = `[a-zA-Z0-9]([a-zA-Z0-9-]*[a-zA-Z0-9])?`
	registry      = `(` + hostLabel + `(\.` + hostLabel + `)*|\[[a-fA-F0-9:]+\])(:[0-9]+)?`
	pathComponent = `[a-z0-9]+(([._]|__|-+)[a-z0-9]+)*`
	repository    = `(` + registry + `/)?` + pathComponent + `(/` + pathComponent + `)*`
	tag           = `\w[\w.-]{0,127}`
	anyDigest     = `sha(256:[0-9a-f]{64}|384:[0-9a-f]{96}|512:[0-9a-f]{128})`
)

var (
	imageRepository = regexp.MustCompile(`^` + repository + `$`)
	imageTag        = regexp.MustCompile(`^` + tag + `$`)
	imageDigest     = regexp.MustCompile(`^sha256:[0-9a-f]{64}$`)
	imageReference  = regexp.MustCompile(`^` + repository + `(:` + tag + `)?(@` + anyDigest + `)?$`)
)

func checkImage(image string, path *field.Path) field.ErrorList {
	lastComponent := image[strings.LastIndex(image, "/")+1:]
	switch {
	case strings.Contains(image, "@"):
		return invalid(path, image, "image contains an inline digest; move it to containerSHA")
	case strings.Contains(lastComponent, ":"):
		return invalid(path, image, "image contains an inline tag; remove it, since version is the tag")
	case !imageRepository.MatchString(image):
		return invalid(path, image, `is not an image repository; write one such as "registry.example.com/team/tuning", with a lower-case path`)
	}
	return nil
}

func checkDigest(digest string, path *field.Path) field.ErrorList {
	if digest != "" && !imageDigest.MatchString(digest) {
		return invalid(path, digest, `must be "sha256:" and 64 lower-case hexadecimal digits`)
	}
	return nil
}

func checkAgentImage(image string, path *field.Path) field.ErrorList {
	if image != "" && !imageReference.MatchString(image) {
		return invalid(path, image, `is not an image reference; write one such as "registry.example.com/team/agent:1.2.3"`)
	}
	return nil
}
