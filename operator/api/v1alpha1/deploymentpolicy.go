package v1alpha1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// DefaultCompartment holds the nodes that match no named compartment.
const DefaultCompartment = "__default__"

// DeploymentPolicy paces the rollouts of the NodeWrights that name it. It splits their nodes into
// compartments, which advance side by side, each under its own budget.
//
// +kubebuilder:object:root=true
// +kubebuilder:resource:scope=Cluster
type DeploymentPolicy struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// The compartments, with their budgets and strategies.
	Spec DeploymentPolicySpec `json:"spec,omitzero,omitempty"`
}

// DeploymentPolicyList is a list of DeploymentPolicies.
//
// +kubebuilder:object:root=true
type DeploymentPolicyList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []DeploymentPolicy `json:"items"`
}

// DeploymentPolicySpec describes the compartments.
type DeploymentPolicySpec struct {
	// The pace for nodes that match no compartment.
	Default PolicyDefault `json:"default"`

	// Groups of nodes with a pace of their own. A node that matches several joins the one with the
	// safest strategy (fixed, linear, exponential, none), then the smallest ceiling, then the first name.
	Compartments []Compartment `json:"compartments,omitempty"`

	// Start again from the first batch size when a rollout completes or a package's version changes.
	// +kubebuilder:default=true
	ResetBatchStateOnCompletion *bool `json:"resetBatchStateOnCompletion,omitempty"`
}

// PolicyDefault is the pace of the default compartment.
type PolicyDefault struct {
	// The most nodes in flight at once.
	Budget Budget `json:"budget,omitzero,omitempty"`
	// How batches grow within the budget.
	Strategy *Strategy `json:"strategy"`
}

// Compartment is a group of nodes with a pace of its own.
type Compartment struct {
	// A name that is unique in the policy.
	// +kubebuilder:validation:MinLength=1
	Name string `json:"name"`
	// The nodes that belong here. {} matches every node.
	Selector metav1.LabelSelector `json:"selector"`
	// The most nodes in flight at once.
	Budget Budget `json:"budget"`
	// How batches grow within the budget. Absent means no batches: a freed slot is filled at once.
	// The default's strategy is not inherited.
	Strategy *Strategy `json:"strategy,omitempty"`
}

// Budget is a hard cap on the nodes in flight. Set exactly one field.
type Budget struct {
	// A share of the compartment's nodes, rounded down but never below one node.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=100
	Percent *int `json:"percent,omitempty"`
	// A number of nodes.
	// +kubebuilder:validation:Minimum=1
	Count *int `json:"count,omitempty"`
}

// Strategy runs nodes in batches, each of which ends before the next starts. Set exactly one field.
type Strategy struct {
	// Every batch has the same size.
	Fixed *FixedStrategy `json:"fixed,omitempty"`
	// Batches grow by a fixed number of nodes, and shrink by it after a failed batch.
	Linear *LinearStrategy `json:"linear,omitempty"`
	// Batches grow by a factor, and shrink by it after a failed batch.
	Exponential *ExponentialStrategy `json:"exponential,omitempty"`
}

// Batching holds the parameters that all strategies share.
type Batching struct {
	// The size of the first batch.
	// +kubebuilder:default=1
	// +kubebuilder:validation:Minimum=1
	InitialBatch *int `json:"initialBatch,omitempty"`

	// The percentage of a batch's nodes that must succeed for the batch to pass.
	// +kubebuilder:default=100
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=100
	BatchThreshold *int `json:"batchThreshold,omitempty"`

	// Halt the compartment after this many failed batches in a row. Absent never halts.
	// +kubebuilder:validation:Minimum=1
	FailureThreshold *int `json:"failureThreshold,omitempty"`

	// Once this percentage of the nodes is done or failed, a failed batch neither shrinks the next
	// one nor halts the compartment.
	// +kubebuilder:default=50
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=100
	SafetyLimit *int `json:"safetyLimit,omitempty"`
}

// FixedStrategy keeps every batch at initialBatch.
type FixedStrategy struct {
	Batching `json:",inline"`
}

// LinearStrategy grows batches by delta.
type LinearStrategy struct {
	Batching `json:",inline"`

	// How many nodes each batch has over the last.
	// +kubebuilder:default=1
	// +kubebuilder:validation:Minimum=1
	Delta *int `json:"delta,omitempty"`
}

// ExponentialStrategy grows batches by growthFactor.
type ExponentialStrategy struct {
	Batching `json:",inline"`

	// How many times larger each batch is than the last.
	// +kubebuilder:default=2
	// +kubebuilder:validation:Minimum=2
	GrowthFactor *int `json:"growthFactor,omitempty"`
}
