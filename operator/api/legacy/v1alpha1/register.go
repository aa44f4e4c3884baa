// Package v1alpha1 holds the skyhook.nvidia.com kinds, which the operator mirrors into their
// nodewright.nvidia.com successors, and the keys that go with that.
//
// +kubebuilder:object:generate=true
// +groupName=skyhook.nvidia.com
package v1alpha1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	current "skyhook.example/operator/api/v1alpha1"
)

// GroupVersion is where these kinds are served.
var GroupVersion = schema.GroupVersion{Group: current.LegacyGroup, Version: "v1alpha1"}

// The kinds.
var (
	SkyhookKind          = GroupVersion.WithKind("Skyhook")
	DeploymentPolicyKind = GroupVersion.WithKind("DeploymentPolicy")
)

// AddToScheme registers both kinds.
func AddToScheme(scheme *runtime.Scheme) error {
	scheme.AddKnownTypes(GroupVersion, &Skyhook{}, &SkyhookList{}, &DeploymentPolicy{}, &DeploymentPolicyList{})
	metav1.AddToGroupVersion(scheme, GroupVersion)
	return nil
}
