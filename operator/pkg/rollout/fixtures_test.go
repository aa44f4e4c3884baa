package rollout_test

import (
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"skyhook.example/operator/api/v1alpha1"
)

const policyName = "policy"

func count(n int) v1alpha1.Budget { return v1alpha1.Budget{Count: &n} }

func fixed(batching v1alpha1.Batching) *v1alpha1.Strategy {
	return &v1alpha1.Strategy{Fixed: &v1alpha1.FixedStrategy{Batching: batching}}
}

func linear(batching v1alpha1.Batching, delta int) *v1alpha1.Strategy {
	return &v1alpha1.Strategy{Linear: &v1alpha1.LinearStrategy{Batching: batching, Delta: &delta}}
}

func exponential(batching v1alpha1.Batching) *v1alpha1.Strategy {
	return &v1alpha1.Strategy{Exponential: &v1alpha1.ExponentialStrategy{Batching: batching}}
}

func policy(fallback v1alpha1.PolicyDefault, compartments ...v1alpha1.Compartment) *v1alpha1.DeploymentPolicy {
	return &v1alpha1.DeploymentPolicy{
		ObjectMeta: metav1.ObjectMeta{Name: policyName},
		Spec:       v1alpha1.DeploymentPolicySpec{Default: fallback, Compartments: compartments},
	}
}

func compartment(name, key, value string, budget v1alpha1.Budget, strategy *v1alpha1.Strategy) v1alpha1.Compartment {
	return v1alpha1.Compartment{Name: name, Selector: metav1.LabelSelector{MatchLabels: map[string]string{key: value}}, Budget: budget, Strategy: strategy}
}

// message is that of a condition which holds, or "".
func message(status v1alpha1.NodeWrightStatus, condition string) string {
	if meta.IsStatusConditionTrue(status.Conditions, condition) {
		return meta.FindStatusCondition(status.Conditions, condition).Message
	}
	return ""
}
