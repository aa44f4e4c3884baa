package sim

import (
	"container/heap"
	"iter"
	"time"
)

// clock runs events in the order of their simulated time, one at a time.
type clock struct {
	now    time.Time
	events events
	made   int
	idle   []*coroutine
}

type event struct {
	at  time.Time
	seq int
	run func()
}

type events []event

func (e events) Len() int      { return len(e) }
func (e events) Swap(i, j int) { e[i], e[j] = e[j], e[i] }
func (e events) Less(i, j int) bool {
	return e[i].at.Before(e[j].at) || e[i].at.Equal(e[j].at) && e[i].seq < e[j].seq
}
func (e *events) Push(item any) { *e = append(*e, item.(event)) }
func (e *events) Pop() any {
	last := (*e)[len(*e)-1]
	*e = (*e)[:len(*e)-1]
	return last
}

func (c *clock) after(d time.Duration, run func()) {
	c.made++
	heap.Push(&c.events, event{c.now.Add(max(0, d)), c.made, run})
}

// step runs the next event, unless that comes after limit.
func (c *clock) step(limit time.Time) bool {
	if len(c.events) == 0 || c.events[0].at.After(limit) {
		return false
	}
	next := heap.Pop(&c.events).(event)
	c.now = next.at
	next.run()
	return true
}

// coroutine runs one body after another, which spares each the growing of a stack.
type coroutine struct {
	body func(sleep func(time.Duration))
	next func() (time.Duration, bool)
	stop func()
}

// spawn runs body as a coroutine, so that other events happen while it sleeps.
func (c *clock) spawn(body func(sleep func(time.Duration))) {
	co := c.idleCoroutine()
	co.body = body
	var resume func()
	resume = func() {
		if d, _ := co.next(); co.body != nil {
			c.after(d, resume)
		} else {
			c.idle = append(c.idle, co)
		}
	}
	c.after(0, resume)
}

func (c *clock) idleCoroutine() *coroutine {
	if last := len(c.idle) - 1; last >= 0 {
		co := c.idle[last]
		c.idle = c.idle[:last]
		return co
	}
	co := &coroutine{}
	co.next, co.stop = iter.Pull(func(yield func(time.Duration) bool) {
		for more := true; more; more = yield(0) {
			co.body(func(d time.Duration) { yield(d) })
			co.body = nil
		}
	})
	return co
}
