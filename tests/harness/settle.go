package harness

import (
	"context"
	"fmt"
	"maps"
	"runtime/metrics"
	"slices"
	"sync/atomic"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	toolscache "k8s.io/client-go/tools/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// activity rises with every request, reply and watch event in this process.
var activity atomic.Int64

// Settle waits until nothing more will happen by itself soon: every cache that is not frozen has
// caught up, no request is under way but the held ones, no goroutine has work, and all that stays so
// for longer than the operator's debounce. What has not happened by then does not happen, short of a
// long timer such as a drain's poll. A request that fails for ever delays it by the first few back-offs.
func (w *World) Settle() {
	GinkgoHelper()
	await(func() string {
		before := activity.Load()
		if busy := w.staysIdle(before, debounce); busy != "" {
			return busy
		}
		if behind := w.behind(); behind != "" {
			return behind
		}
		// Status is debounced for longer in a larger fleet.
		nodes := len(latest(w.History, func(*corev1.Node) bool { return true }))
		return w.staysIdle(before, 3*debounce+time.Duration(nodes)*debounce/2)
	})
}

// staysIdle counts samples and not time, so that a process that is starved of CPU does not pass for idle.
func (w *World) staysIdle(since int64, span time.Duration) string {
	const step = time.Millisecond
	for idle := time.Duration(0); idle < span; {
		time.Sleep(step)
		switch {
		case activity.Load() != since || slices.ContainsFunc(w.interceptors, func(i *Interceptor) bool { return !i.idle() }):
			return "the operator keeps making requests, lately " + w.lastRequests()
		case !w.Hosts.idle():
			return "the hosts keep working"
		case !othersRun():
			idle += step
		}
	}
	return ""
}

func (w *World) lastRequests() string {
	var last [][]string
	for _, interceptor := range w.interceptors {
		last = append(last, interceptor.last(6))
	}
	return fmt.Sprintf("%q", last)
}

// othersRun reports whether any goroutine but the caller has work, which covers the operator's queues.
func othersRun() bool {
	samples := []metrics.Sample{{Name: "/sched/goroutines/runnable:goroutines"}, {Name: "/sched/goroutines/running:goroutines"}}
	metrics.Read(samples)
	return samples[0].Value.Uint64()+samples[1].Value.Uint64() > 1
}

func (w *World) behind() string {
	for _, operator := range w.operators {
		if operator.log.anyStarting() {
			return "the operator is still starting"
		}
		operator.mu.Lock()
		caches := slices.Clone(operator.caches)
		operator.mu.Unlock()
		for _, cache := range caches {
			if behind := cache.behind(); behind != "" {
				return behind
			}
		}
	}
	return w.History.behind()
}

type informerCache struct {
	source   toolscache.ListerWithContext
	informer toolscache.SharedIndexInformer
}

// cacheProbe marks a list as the harness's own, and learns whether that resource's watch is frozen.
type cacheProbe struct{ frozen bool }

type probeKey struct{}

func (c informerCache) behind() string {
	probe := &cacheProbe{}
	live, err := c.source.ListWithContext(context.WithValue(context.Background(), probeKey{}, probe), metav1.ListOptions{})
	if err != nil {
		return err.Error()
	}
	cached := map[client.ObjectKey]string{}
	for _, item := range c.informer.GetStore().List() {
		object := item.(client.Object)
		cached[client.ObjectKeyFromObject(object)] = object.GetResourceVersion()
	}
	if !probe.frozen && (!c.informer.HasSynced() || !maps.Equal(cached, versions(live))) {
		return fmt.Sprintf("the operator's cache of %T is behind", live)
	}
	return ""
}

func versions(list runtime.Object) map[client.ObjectKey]string {
	found := map[client.ObjectKey]string{}
	Expect(meta.EachListItem(list, func(item runtime.Object) error {
		object := item.(client.Object)
		found[client.ObjectKeyFromObject(object)] = object.GetResourceVersion()
		return nil
	})).To(Succeed())
	return found
}

// await waits until obstacle returns "", and fails with what it last returned.
func await(obstacle func() string) {
	GinkgoHelper()
	Eventually(obstacle).WithPolling(5 * time.Millisecond).Should(BeEmpty())
}
