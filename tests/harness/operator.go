package harness

import (
	"context"
	"net/http"
	"sync"
	"time"

	"github.com/go-logr/logr"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/prometheus/client_golang/prometheus"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/rest"
	toolscache "k8s.io/client-go/tools/cache"
	ctrl "sigs.k8s.io/controller-runtime"
	metricsserver "sigs.k8s.io/controller-runtime/pkg/metrics/server"

	"skyhook.example/operator/app"
)

// These replace the operator's own, which every grant and every drain would otherwise wait out.
const (
	debounce     = 5 * time.Millisecond
	pollInterval = 500 * time.Millisecond
)

// Operator is one operator process, which can be stopped and started again. There is no leader
// election, so two of them really do run at once.
type Operator struct {
	// Options are read at each Start.
	Options app.Options
	// API carries all its requests, and outlasts restarts.
	API *Interceptor
	// Registry has its metrics since the last Start.
	Registry *prometheus.Registry

	log  logBook
	stop func() error

	mu     sync.Mutex
	caches []informerCache
}

// NewOperator returns one more operator for the same namespace. It has yet to be started.
func (w *World) NewOperator(configure ...func(*app.Options)) *Operator {
	o := &Operator{Options: app.DefaultOptions(), API: w.NewInterceptor()}
	o.log.starting = map[string]bool{}
	o.Options.Namespace, o.Options.Debounce, o.Options.PollInterval = w.Namespace, debounce, pollInterval
	for _, change := range configure {
		change(&o.Options)
	}
	w.operators = append(w.operators, o)
	return o
}

// Start starts the operator the way main does, with empty caches. It does not wait for them to fill.
func (o *Operator) Start() {
	GinkgoHelper()
	Expect(o.stop).To(BeNil(), "the operator is already running")
	o.Registry = prometheus.NewRegistry()
	o.Options.Registry = o.Registry

	options := app.ManagerOptions(o.Options)
	options.Logger = logr.New(logSink{book: &o.log})
	options.Metrics = metricsserver.Options{BindAddress: "0"}
	options.HealthProbeBindAddress, options.PprofBindAddress, options.LeaderElection = "0", "0", false
	options.Controller.SkipNameValidation = new(true)
	options.MapperProvider = func(*rest.Config, *http.Client) (meta.RESTMapper, error) { return plane.mapper, nil }
	options.Cache.NewInformer = o.newInformer

	manager, err := ctrl.NewManager(o.API.config(), options)
	Expect(err).NotTo(HaveOccurred())
	Expect(app.Setup(manager, o.Options)).To(Succeed())

	ctx, cancel := context.WithCancel(context.Background())
	ended := make(chan error, 1)
	go func() { ended <- manager.Start(ctx) }()
	Eventually(manager.Elected()).WithPolling(2*time.Millisecond).Should(BeClosed(), "the manager did not start")
	o.stop = func() error {
		cancel()
		o.API.disconnect()
		return <-ended
	}
}

// Stop is a crash: a request that is held is never sent, and nothing more is written on the way down.
func (o *Operator) Stop() {
	GinkgoHelper()
	if o.stop == nil {
		return
	}
	err := o.stop()
	o.mu.Lock()
	o.stop, o.caches = nil, nil
	o.mu.Unlock()
	o.log.mu.Lock()
	clear(o.log.starting)
	o.log.mu.Unlock()
	Expect(err).NotTo(HaveOccurred(), "the manager failed")
}

// Restart is Stop and Start.
func (o *Operator) Restart() {
	GinkgoHelper()
	o.Stop()
	o.Start()
}

// Metric sums the counters or gauges of that name that have these labels, given as name, value, name, value.
func (o *Operator) Metric(name string, labels ...string) float64 {
	GinkgoHelper()
	families, err := o.Registry.Gather()
	Expect(err).NotTo(HaveOccurred())
	var sum float64
	for _, family := range families {
		if family.GetName() != name {
			continue
		}
		for _, metric := range family.GetMetric() {
			has := map[string]string{}
			for _, label := range metric.GetLabel() {
				has[label.GetName()] = label.GetValue()
			}
			if hasPairs(has, labels) {
				sum += metric.GetCounter().GetValue() + metric.GetGauge().GetValue()
			}
		}
	}
	return sum
}

func hasPairs(values map[string]string, pairs []string) bool {
	for i := 0; i < len(pairs); i += 2 {
		if values[pairs[i]] != pairs[i+1] {
			return false
		}
	}
	return true
}

// newInformer makes the usual informer and remembers it, so that Settle can tell when it has caught up.
func (o *Operator) newInformer(source toolscache.ListerWatcher, kind runtime.Object, resync time.Duration, indexers toolscache.Indexers) toolscache.SharedIndexInformer {
	informer := toolscache.NewSharedIndexInformer(source, kind, resync, indexers)
	o.mu.Lock()
	defer o.mu.Unlock()
	o.caches = append(o.caches, informerCache{toolscache.ToListerWithContext(source), informer})
	return informer
}
