package sim

import (
	"cmp"
	"errors"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"skyhook.example/operator/api/v1alpha1"
	"skyhook.example/operator/pkg/lifecycle"
	"skyhook.example/operator/pkg/nodestate"
)

const maxRounds = 8

// reconcileNode stands in for the node reconciler.
func (p *pass) reconcileNode(name string) (outcome, error) {
	answers := map[lifecycle.Question]lifecycle.Answer{}
	node := p.cachedNode(name)
	for round := 0; node != nil; round++ {
		var plan lifecycle.Plan
		var err error
		asked := node
		node, err = p.update(node, func(current *corev1.Node) []lifecycle.Note {
			if current.UID != asked.UID || !nodestate.SameEditable(current, asked) {
				clear(answers)
			}
			plan = lifecycle.Next(current, lifecycle.Observation{
				Now: p.now, Settings: p.Settings.Settings, Wrights: p.cache.wrights, Offers: p.cachedLedger().offersTo(current.UID),
				Executors: p.cache.executors(name), Random: p.random.Uint64, Answers: answers,
			})
			return plan.Notes
		}, plan.Acts)
		if node == nil {
			return outcome{}, err
		}
		if len(plan.Launch)+len(plan.Suspend)+len(plan.Resume) > 0 {
			if err := p.act(name, plan); err != nil {
				return outcome{}, err
			}
			maps.DeleteFunc(answers, func(q lifecycle.Question, _ lifecycle.Answer) bool { return q.Topic == lifecycle.AskExecutors })
		}
		if len(plan.Questions) == 0 || round == maxRounds {
			return outcome{poll: plan.Poll || len(plan.Questions) > 0, deadline: plan.Deadline}, nil
		}
		for _, question := range plan.Questions {
			if err := p.call(func() { answers[question] = p.answer(node, plan, question) }); err != nil {
				return outcome{}, err
			}
		}
	}
	return outcome{}, nil
}

func (p *pass) act(node string, plan lifecycle.Plan) error {
	var errs []error
	for _, name := range slices.Concat(plan.Suspend, plan.Resume) {
		errs = append(errs, p.call(func() {
			j, _ := p.api.job(node, name)
			p.editJob(node, j.uid, func(j *job) bool {
				j.Suspended = slices.Contains(plan.Suspend, name)
				return true
			})
		}))
	}
	for _, launch := range plan.Launch {
		errs = append(errs, p.call(func() { p.createJob(node, launch) }))
	}
	return errors.Join(errs...)
}

func (w *World) answer(node *corev1.Node, plan lifecycle.Plan, question lifecycle.Question) (answer lifecycle.Answer) {
	switch question.Topic {
	case lifecycle.AskLedger:
		offer := w.api.ledger.offersTo(node.UID)[question.NodeWright]
		if grant := plan.Standings[question.NodeWright].Grant; grant != nil && grant.Number == offer.Number {
			answer.UID = offer.Ledger
		}
	case lifecycle.AskNodeWright:
		if live := lifecycle.Find(w.api.wrights, question.NodeWright); live != nil {
			answer.UID = live.UID
		}
	case lifecycle.AskExecutors:
		answer.Executors = w.api.executors(node.Name)
	case lifecycle.AskDrain, lifecycle.AskOccupants:
		answer.Drain = w.drain(node.Name, lifecycle.Find(plan.Wrights, question.NodeWright), question.Topic == lifecycle.AskDrain)
	}
	return answer
}

// reconcileJobs stands in for the Job and pod reconcilers.
func (p *pass) reconcileJobs(name string) error {
	var errs []error
	for _, j := range p.cache.jobs[name] {
		errs = append(errs, p.settleJob(name, j))
	}
	if node := p.cachedNode(name); node != nil && p.hosts[name] != nil && p.hosts[name].hasFailed {
		parked := lifecycle.ParkedJobs(node)
		slices.SortFunc(parked, func(a, b lifecycle.Job) int { return cmp.Compare(a.Name, b.Name) })
		for _, j := range parked {
			errs = append(errs, p.unpark(node, j))
		}
	}
	return errors.Join(errs...)
}

func (p *pass) settleJob(name string, j job) (err error) {
	node, wright := p.cachedNode(name), lifecycle.Find(p.cache.wrights, j.NodeWright)
	fate := p.judge(node, wright, j.Job)
	if fate.Delete != "" {
		if node, err = p.liveNode(name); err != nil {
			return err
		}
		fate = lifecycle.Judge(node, wright, j.Job)
	}
	switch {
	case fate.Delete != "":
		return p.call(func() { p.editJob(name, j.uid, func(j *job) bool { j.Terminating = true; return true }) })
	case fate.Mark:
		return p.handOff(node, wright, j)
	case j.failures > 0 && j.Outcome == "" && j.Stage != lifecycle.StageCheck:
		_, err = p.update(node, func(current *corev1.Node) []lifecycle.Note {
			return lifecycle.RecordEvidence(current, j.Job, lifecycle.Evidence{Cause: failure, Restarts: j.failures})
		}, nil)
	}
	return err
}

// judged is everything that the fate of one of our Jobs depends on, on a node that exists.
type judged struct {
	job             lifecycle.Job
	entries, record string
}

// judge remembers its answers, as most Jobs are finished and are looked at again and again.
func (w *World) judge(node *corev1.Node, wright *lifecycle.Wright, j lifecycle.Job) lifecycle.Fate {
	if node == nil {
		return lifecycle.Judge(node, wright, j)
	}
	key := judged{j, node.Annotations[v1alpha1.KeyNodeState.For(j.NodeWright)], node.Annotations[v1alpha1.KeyRecord.For(j.NodeWright)]}
	if w.judged[j.Name].judged != key {
		w.judged[j.Name] = judgement{key, lifecycle.Judge(node, wright, j)}
	}
	return w.judged[j.Name].fate
}

type judgement struct {
	judged
	fate lifecycle.Fate
}

func (p *pass) handOff(node *corev1.Node, wright *lifecycle.Wright, j job) error {
	result := lifecycle.Result{Outcome: j.Outcome}
	if j.Outcome == lifecycle.Failed {
		result.Cause, result.Reason, result.Restarts, result.Rejected = failure, "BackoffLimitExceeded", j.failures, true
	}
	var fate lifecycle.Fate
	node, err := p.update(node, func(current *corev1.Node) []lifecycle.Note {
		if fate = lifecycle.Judge(current, wright, j.Job); !fate.Mark {
			return nil
		}
		return lifecycle.RecordResult(current, j.Job, result)
	}, func() bool { return true })
	if node == nil || !fate.Mark {
		return err
	}
	return p.call(func() { p.editJob(node.Name, j.uid, func(j *job) bool { j.Marked = true; return true }) })
}

func (p *pass) unpark(node *corev1.Node, parked lifecycle.Job) error {
	_, exists := p.cache.job(node.Name, parked.Name)
	if exists {
		return nil
	}
	if err := p.call(func() { _, exists = p.api.job(node.Name, parked.Name) }); err != nil || exists {
		return err
	}
	_, err := p.update(node, func(current *corev1.Node) []lifecycle.Note { return lifecycle.Unpark(current, parked) }, nil)
	return err
}
