package lifecycle

import (
	"cmp"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"skyhook.example/operator/api/v1alpha1"
	"skyhook.example/operator/pkg/nodestate"
)

// takeGrant accepts or declines the ledger's offer, and reports whether work may go ahead.
func (v *visit) takeGrant() bool {
	if v.state.RecordErr != nil {
		return false
	}
	if offer, ok := v.seen.Offers[v.wright.Name]; ok && v.record.Grant == nil && offer.Number > v.record.Closed {
		v.record.Grant = &nodestate.Grant{Number: offer.Number, Disruptive: offer.Disruptive, BringUp: offer.BringUp, Check: offer.Check, Unconfirmed: offer.Ledger}
		if offer.Repair && v.repairable() {
			v.acceptRepairs()
		}
		// A node that has lost its taint may carry workloads, so the budget for new nodes no longer covers it.
		if !v.grantIsOfUse() || v.anotherHoldsGrant() || offer.BringUp && !isNew(v.node, v.seen.Settings) {
			v.closeGrant()
			return false
		}
		if !offer.Check {
			v.record.Batch = offer.Batch
			v.record.Turn = cmp.Or(v.record.Turn, &nodestate.Turn{Order: offer.Order, Since: metav1.NewTime(v.seen.Now)})
		}
		// Stored first and confirmed second: then a ledger rebuilt from the nodes cannot miss this grant.
		v.ask(AskLedger)
		return false
	}
	grant := v.record.Grant
	if grant == nil || !v.grantIsOfUse() {
		return false
	}
	if grant.Unconfirmed != "" {
		ledger, known := v.answer(AskLedger)
		if !known {
			return false
		}
		if ledger.UID != grant.Unconfirmed {
			v.closeGrant()
			return false
		}
		grant.Unconfirmed = ""
	}
	return true
}

func (v *visit) grantIsOfUse() bool {
	if grant := v.record.Grant; grant.Check {
		return len(v.probes()) > 0 || !grant.Probed && v.checkable()
	}
	return v.obstacle().Reason == "" && !v.drainTimedOut() &&
		(v.hasWork() || len(v.at(StepStopping)) > 0 || v.awaitsHealth()) && (v.record.Grant.Disruptive || !v.needsDisruption())
}

func (v *visit) anotherHoldsGrant() bool {
	return slices.ContainsFunc(nodestate.Owners(v.node, v1alpha1.KeyRecord), func(name string) bool {
		return name != v.wright.Name && nodestate.Read(v.node, name).Record.Grant != nil
	})
}

// giveBackGrant closes a grant that is of no more use, once nothing runs under it.
func (v *visit) giveBackGrant() {
	switch {
	case v.record.Grant == nil:
	case v.makesWay():
		v.releaseCordon("it hands back its slot while protected pods run on it")
		v.record.Batch, v.wait = 0, nodestate.Wait{}
		v.closeGrant()
	case !v.grantIsOfUse() && v.quiet():
		v.closeGrant()
	}
}

func (v *visit) makesWay() bool {
	offer := v.seen.Offers[v.wright.Name]
	return offer.Recalled && offer.Number == v.record.Grant.Number &&
		v.wait.Reason == nodestate.WaitProtectedPods && !v.record.Disturbed && !v.executing()
}

// quiet reports whether none of this NodeWright's runs is executing on the node.
func (v *visit) quiet() bool {
	runs := v.unendedRuns()
	return len(runs) == 0 || v.cleared(func(e Executors) string {
		for _, run := range runs {
			if name := e.busy(run.Job); name != "" {
				return name
			}
		}
		return ""
	}, "before the slot is given back")
}

func (v *visit) closeGrant() {
	if grant := v.record.Grant; grant.Probed {
		v.record.Checked, v.record.CheckToken = metav1.NewTime(v.seen.Now), grant.CheckToken
	}
	v.record.Closed, v.record.Grant = v.record.Grant.Number, nil
	if !v.drainTimedOut() {
		v.forgetDrain() // the clock does not run while the drain does not
	}
}
