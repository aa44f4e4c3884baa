// Package app assembles the operator. The manager's main and the tests both start it from here.
package app

import (
	"context"
	"errors"
	"fmt"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	eventsv1client "k8s.io/client-go/kubernetes/typed/events/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	ctrlmetrics "sigs.k8s.io/controller-runtime/pkg/metrics"

	legacyapi "skyhook.example/operator/api/legacy/v1alpha1"
	"skyhook.example/operator/api/v1alpha1"
	"skyhook.example/operator/internal/controller/job"
	"skyhook.example/operator/internal/controller/legacy"
	"skyhook.example/operator/internal/controller/node"
	"skyhook.example/operator/internal/controller/pod"
	"skyhook.example/operator/internal/controller/rollout"
	"skyhook.example/operator/internal/controller/skyhook"
	"skyhook.example/operator/internal/drain"
	"skyhook.example/operator/internal/fleet"
	"skyhook.example/operator/internal/jobs"
	"skyhook.example/operator/internal/ledger"
	"skyhook.example/operator/internal/metrics"
	"skyhook.example/operator/internal/report"
	"skyhook.example/operator/pkg/nodestate"
	"skyhook.example/operator/pkg/status"
)

// leaseName is NVIDIA NodeWright's too, so that during an upgrade from it the two never act at once.
const leaseName = "3c22c1ae.nvidia.com"

// ManagerOptions are what Setup needs of its manager: the scheme, the caches and the lease.
func ManagerOptions(options Options) ctrl.Options {
	scheme := runtime.NewScheme()
	for _, add := range []func(*runtime.Scheme) error{corev1.AddToScheme, batchv1.AddToScheme, v1alpha1.AddToScheme, legacyapi.AddToScheme} {
		utilruntime.Must(add(scheme))
	}
	return ctrl.Options{
		Scheme: scheme, Cache: fleet.CacheOptions(options.Namespace),
		LeaderElection: options.LeaderElection, LeaderElectionID: leaseName, LeaderElectionNamespace: options.Namespace,
		// No promise rests on the lease, so a leader that stops may as well hand it over at once.
		LeaderElectionReleaseOnCancel: true,
	}
}

// Setup registers every reconciler with a manager made from ManagerOptions.
func Setup(mgr ctrl.Manager, options Options) error {
	settings, rolloutSettings, err := options.settings()
	if err != nil {
		return err
	}
	if err := fleet.Index(context.Background(), mgr.GetFieldIndexer()); err != nil {
		return fmt.Errorf("indexing the cache: %w", err)
	}
	core, err := corev1client.NewForConfigAndClient(mgr.GetConfig(), mgr.GetHTTPClient())
	if err != nil {
		return fmt.Errorf("creating the client for drains: %w", err)
	}
	events, err := eventsv1client.NewForConfigAndClient(mgr.GetConfig(), mgr.GetHTTPClient())
	if err != nil {
		return fmt.Errorf("creating the client for events: %w", err)
	}
	registry, views := options.Registry, &fleet.Views{}
	if registry == nil {
		registry = ctrlmetrics.Registry
	}
	measures, err := metrics.Register(registry, snapshotOf(views), options.PublishLegacyMetrics)
	if err != nil {
		return fmt.Errorf("registering metrics: %w", err)
	}

	cached, live := mgr.GetClient(), mgr.GetAPIReader()
	outbox := report.NewOutbox(events, mgr.GetLogger(), "nodewright")
	reporter := &report.Reporter{Log: mgr.GetLogger(), Recorder: mgr.GetEventRecorder("nodewright"), Outbox: outbox, Namespace: options.Namespace}
	nodes := fleet.NewNodes(cached, nodestate.Store{Writer: cached, Live: live}, reporter)
	wrights := &fleet.Wrights{Cache: cached, Live: live}
	grants := &ledger.Store{Client: cached, Live: live, Namespace: options.Namespace}
	drainer := drain.Drainer{Core: core, Namespace: options.Namespace}

	return errors.Join(
		mgr.Add(outbox),
		(&skyhook.Reconciler{
			Client: cached, Live: live, Views: views, Reporter: reporter, Metrics: measures, Settings: settings, Debounce: options.Debounce,
		}).Setup(mgr),
		(&rollout.Reconciler{
			Client: cached, Live: live, Nodes: nodes, Wrights: wrights, Surveyor: &fleet.Surveyor{Cache: cached, Settings: settings.Settings},
			Views: views, Ledger: grants, Drainer: drainer, Reporter: reporter, Settings: rolloutSettings,
			Polls: &fleet.Polls{First: options.PollInterval}, Debounce: options.Debounce, Interval: options.DefaultInterval,
		}).Setup(mgr),
		(&node.Reconciler{
			Client: cached, Live: live, Nodes: nodes, Wrights: wrights, Ledger: grants, Drainer: drainer,
			Reporter: reporter, Metrics: measures, Settings: settings, Polls: &fleet.Polls{First: options.PollInterval},
		}).Setup(mgr),
		(&job.Reconciler{
			Client: cached, Live: live, Nodes: nodes, Wrights: wrights, Deleter: jobs.NewDeleter(cached, mgr.GetLogger(), reporter, measures),
			Reporter: reporter, Metrics: measures, Settings: settings,
		}).Setup(mgr),
		(&pod.Reconciler{Client: cached, Nodes: nodes, Wrights: wrights, Reporter: reporter}).Setup(mgr),
		legacy.Setup(mgr, options.Namespace, options.LegacyCleanupDelay),
	)
}

func snapshotOf(views *fleet.Views) metrics.Snapshot {
	return func() []status.Input {
		var inputs []status.Input
		if view := views.Latest(); view != nil {
			for _, w := range view.Wrights {
				inputs = append(inputs, view.Input(w, time.Now()))
			}
		}
		return inputs
	}
}
