package validation_test

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"skyhook.example/operator/api/v1alpha1"
	"skyhook.example/operator/pkg/validation"
)

const deniedByPolicy = "ValidatingAdmissionPolicy"

// judge is the first to refuse a spec.
type judge int

const (
	nobody judge = iota
	// The CRD refuses it, and pkg/validation agrees.
	crd
	// The CRD refuses it, and the Go types could not hold it.
	crdUndecodable
	// The CRD refuses it, for a limit or an enumeration that pkg/validation has no need to repeat.
	crdAlone
	// The admission policy refuses it, and pkg/validation agrees.
	admissionPolicy
	// The API server stores it, and pkg/validation refuses it.
	operator
)

// verdict is who refuses a spec, and what every refusal must say.
type verdict struct {
	by   judge
	says []string
}

var accepted = verdict{by: nobody}

func refused(by judge, says ...string) verdict { return verdict{by: by, says: says} }

func judgeNodeWright(ctx context.Context, spec string, want verdict) {
	judgeAll(ctx, wrightKinds, "tuning", spec, want, validation.NodeWright)
}

func judgePolicy(ctx context.Context, spec string, want verdict) {
	judgeAll(ctx, policyKinds, "careful", spec, want, validation.Policy)
}

func judgeAll[T v1alpha1.NodeWright | v1alpha1.DeploymentPolicy](
	ctx context.Context, kinds []schema.GroupVersionKind, name, spec string, want verdict, validate func(*T) field.ErrorList,
) {
	for _, kind := range kinds {
		err := server.Create(ctx, manifest(kind, name, spec), client.DryRunAll)
		if want.by == nobody || want.by == operator {
			Expect(err).NotTo(HaveOccurred(), "%s", kind)
			continue
		}
		expectRefusal(err, want.says...)
		Expect(strings.Contains(err.Error(), deniedByPolicy)).To(Equal(want.by == admissionPolicy), "refused by the wrong judge: %v", err)
	}

	typed, err := decode[T](manifest(kinds[0], name, spec))
	if want.by == crdUndecodable {
		Expect(err).To(HaveOccurred())
		return
	}
	Expect(err).NotTo(HaveOccurred())
	switch problems := validate(typed); want.by {
	case nobody:
		Expect(problems).To(BeEmpty())
	case crd, admissionPolicy, operator:
		for _, words := range want.says {
			Expect(problems.ToAggregate()).To(MatchError(ContainSubstring(words)))
		}
	}
}

func expectRefusal(err error, says ...string) {
	GinkgoHelper()
	Expect(err).To(MatchError(apierrors.IsInvalid, "IsInvalid"))
	for _, words := range says {
		Expect(err).To(MatchError(ContainSubstring(words)))
	}
}

func decode[T any](object *unstructured.Unstructured) (*T, error) {
	encoded, err := object.MarshalJSON()
	Expect(err).NotTo(HaveOccurred())
	typed := new(T)
	return typed, json.Unmarshal(encoded, typed)
}

// repeat joins n items, each with its own three letters in place of every "@".
func repeat(n int, item string) string {
	items := make([]string, n)
	for i := range items {
		items[i] = strings.ReplaceAll(item, "@", letters(i))
	}
	return strings.Join(items, ", ")
}

func letters(i int) string { return fmt.Sprintf("%c%c%c", 'a'+i/26/26, 'a'+i/26%26, 'a'+i%26) }
