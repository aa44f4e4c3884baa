package validation

import (
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"skyhook.example/operator/api/v1alpha1"
)

// Policy lists everything that makes a DeploymentPolicy unusable.
func Policy(policy *v1alpha1.DeploymentPolicy) field.ErrorList {
	spec, path := &policy.Spec, field.NewPath("spec")

	errs := checkBudget("default", spec.Default.Budget, path.Child("default", "budget"))
	if spec.Default.Strategy == nil {
		errs = append(errs, field.Required(path.Child("default", "strategy"), `give one, such as "fixed: {}"`))
	}
	errs = append(errs, checkStrategy("default", spec.Default.Strategy, path.Child("default", "strategy"))...)
	for i, compartment := range spec.Compartments {
		errs = append(errs, checkCompartment(compartment, spec.Compartments[:i], path.Child("compartments").Index(i))...)
	}
	return errs
}

func checkCompartment(compartment v1alpha1.Compartment, earlier []v1alpha1.Compartment, path *field.Path) field.ErrorList {
	owner := fmt.Sprintf("compartment %q", compartment.Name)
	errs := slices.Concat(
		checkCompartmentName(compartment.Name, earlier, path.Child("name")),
		checkBudget(owner, compartment.Budget, path.Child("budget")),
		checkStrategy(owner, compartment.Strategy, path.Child("strategy")),
		checkSelector(compartment.Selector, path.Child("selector"), owner+" has invalid selector"),
	)
	twin := slices.IndexFunc(earlier, func(other v1alpha1.Compartment) bool {
		return equality.Semantic.DeepEqual(other.Selector, compartment.Selector)
	})
	if twin >= 0 {
		errs = append(errs, field.Forbidden(path.Child("selector"),
			fmt.Sprintf("%s has identical selector to compartment %q; merge the two or change one", owner, earlier[twin].Name)))
	}
	return errs
}

func checkCompartmentName(name string, earlier []v1alpha1.Compartment, path *field.Path) field.ErrorList {
	switch {
	case name == "":
		return field.ErrorList{field.Required(path, "name the compartment")}
	case name == v1alpha1.DefaultCompartment:
		return invalid(path, name, "compartment name %q is reserved; choose another", name)
	case slices.ContainsFunc(earlier, func(other v1alpha1.Compartment) bool { return other.Name == name }):
		return invalid(path, name, "compartment name %q is not unique; choose another", name)
	}
	return nil
}

func checkBudget(owner string, budget v1alpha1.Budget, path *field.Path) field.ErrorList {
	switch {
	case budget.Percent == nil && budget.Count == nil:
		return field.ErrorList{field.Required(path, owner+" budget: exactly one of percent or count must be set")}
	case budget.Percent != nil && budget.Count != nil:
		return field.ErrorList{field.Forbidden(path, owner+" budget: percent and count are mutually exclusive; remove one")}
	}
	return slices.Concat(checkPercent(budget.Percent, 1, path.Child("percent")), checkAtLeast(budget.Count, 1, path.Child("count")))
}

func checkStrategy(owner string, strategy *v1alpha1.Strategy, path *field.Path) field.ErrorList {
	switch {
	case strategy == nil:
		return nil
	case countTrue(strategy.Fixed != nil, strategy.Linear != nil, strategy.Exponential != nil) != 1:
		return field.ErrorList{field.Required(path, owner+" strategy: exactly one of fixed, linear, or exponential must be set")}
	case strategy.Linear != nil:
		return slices.Concat(
			checkBatching(strategy.Linear.Batching, path.Child("linear")),
			checkAtLeast(strategy.Linear.Delta, 1, path.Child("linear", "delta")),
		)
	case strategy.Exponential != nil:
		return slices.Concat(
			checkBatching(strategy.Exponential.Batching, path.Child("exponential")),
			checkAtLeast(strategy.Exponential.GrowthFactor, 2, path.Child("exponential", "growthFactor")),
		)
	}
	return checkBatching(strategy.Fixed.Batching, path.Child("fixed"))
}

func checkBatching(batching v1alpha1.Batching, path *field.Path) field.ErrorList {
	return slices.Concat(
		checkAtLeast(batching.InitialBatch, 1, path.Child("initialBatch")),
		checkPercent(batching.BatchThreshold, 1, path.Child("batchThreshold")),
		checkAtLeast(batching.FailureThreshold, 1, path.Child("failureThreshold")),
		checkPercent(batching.SafetyLimit, 1, path.Child("safetyLimit")),
	)
}
