package main

import (
	"testing"
	"time"

	. "github.com/onsi/gomega"

	"skyhook.example/operator/api/v1alpha1"
)

var (
	applyA, configA, rebootA = step{"a", v1alpha1.StageApply}, step{"a", v1alpha1.StageConfig}, step{"a", v1alpha1.StageInterrupt}
	applyB                   = step{"b", v1alpha1.StageApply}
)

func second(n int64) time.Time { return time.Unix(n, 0) }

func TestCordonsBeyondTheBudgetFail(t *testing.T) {
	g, r := NewWithT(t), newReferee(1, nil)
	g.Expect(r.nodeSeen("one", true)).To(Succeed())
	g.Expect(r.nodeSeen("one", true)).To(Succeed())
	g.Expect(r.nodeSeen("one", false)).To(Succeed())
	g.Expect(r.nodeSeen("two", true)).To(Succeed())
	g.Expect(r.nodeSeen("three", true)).To(MatchError("2 nodes are cordoned, and the budget is 1"))
}

func TestANodeWorksUntilItsLastJobEnds(t *testing.T) {
	g, r := NewWithT(t), newReferee(1, []step{applyA, configA})
	for _, s := range r.steps {
		g.Expect(r.jobCreated("one", s, second(1))).To(Succeed())
		r.jobEnded("one", s, second(2))
		r.jobEnded("one", s, second(3))
	}
	g.Expect(r.finished).To(Equal(1))

	g.Expect(r.jobCreated("two", applyA, second(4))).To(Succeed())
	r.jobEnded("two", applyA, second(5))
	g.Expect(r.jobCreated("three", applyA, second(6))).To(MatchError("2 nodes are at work, and the budget is 1"))
}

func TestRepeatedAndUnwantedStepsFail(t *testing.T) {
	g, r := NewWithT(t), newReferee(2, []step{applyA})
	for _, node := range []string{"one", "two"} {
		g.Expect(r.jobCreated(node, applyA, second(1))).To(Succeed())
		g.Expect(r.podCreated(node, applyA)).To(Succeed())
	}
	g.Expect(r.jobCreated("one", applyA, second(2))).To(MatchError("node one got a second Job for a:apply"))
	g.Expect(r.podCreated("one", applyA)).To(MatchError("node one ran a:apply twice"))
	g.Expect(r.jobCreated("one", rebootA, second(2))).To(MatchError(ContainSubstring("does not ask for")))
}

func TestAReactionCountsFromTheJobThatWasWaitedFor(t *testing.T) {
	g, r := NewWithT(t), newReferee(1, []step{applyA, configA, rebootA, applyB})
	g.Expect(r.jobCreated("one", applyA, second(1))).To(Succeed())
	g.Expect(r.jobCreated("one", applyB, second(1))).To(Succeed())
	r.jobEnded("one", applyA, second(10))
	r.jobEnded("one", applyA, second(11))
	g.Expect(r.jobCreated("one", configA, second(13))).To(Succeed())
	r.jobEnded("one", configA, second(20))
	r.jobEnded("one", applyB, second(30))
	g.Expect(r.jobCreated("one", rebootA, second(31))).To(Succeed())
	g.Expect(r.reactions).To(Equal([]time.Duration{3 * time.Second, time.Second}))
}

func TestPercentile(t *testing.T) {
	g := NewWithT(t)
	var samples []time.Duration
	for n := range time.Duration(150) {
		samples = append(samples, 150-n)
	}
	for percent, want := range map[int]time.Duration{1: 2, 50: 75, 99: 149, 100: 150} {
		g.Expect(percentile(samples, percent)).To(Equal(want), "p%d", percent)
	}
	g.Expect(percentile(nil, 99)).To(BeZero())
}
