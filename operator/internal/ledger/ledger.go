// Package ledger keeps the rollout's ledger in its ConfigMap.
package ledger

import (
	"context"
	"fmt"
	"sync"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"skyhook.example/operator/pkg/lifecycle"
	"skyhook.example/operator/pkg/rollout"
)

// Version is the ledger as it was stored once. Nothing in it is ever changed.
type Version struct {
	// Ledger has no Format if the ConfigMap is empty, or if Err says why it cannot be read.
	rollout.Ledger
	Err    error
	Offers map[types.UID]map[string]lifecycle.Offer

	uid             types.UID
	resourceVersion string
	raw             string
}

// Store reads and writes the ledger.
type Store struct {
	Client    client.Client
	Live      client.Reader
	Namespace string

	mutex  sync.Mutex
	newest *Version
}

func (s *Store) key() client.ObjectKey {
	return client.ObjectKey{Namespace: s.Namespace, Name: rollout.LedgerName}
}

// Observe takes note of a version of the ConfigMap, and returns the newest that is known.
func (s *Store) Observe(configMap *corev1.ConfigMap) *Version {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.newest != nil && !rollout.Newer(configMap.ResourceVersion, s.newest.resourceVersion) {
		return s.newest
	}
	v := &Version{uid: configMap.UID, resourceVersion: configMap.ResourceVersion, raw: configMap.Data[rollout.LedgerKey]}
	if v.raw != "" {
		v.Ledger, v.Err = rollout.DecodeLedger(v.raw)
	}
	v.Offers, s.newest = v.Ledger.Offers(v.uid), v
	return v
}

// Cached returns the newest version that is known, which may be stale, or nil if the cache has no ledger.
func (s *Store) Cached(ctx context.Context) (*Version, error) { return s.read(ctx, s.Client) }

// Current returns the API server's version, or nil if there is no ledger.
func (s *Store) Current(ctx context.Context) (*Version, error) { return s.read(ctx, s.Live) }

func (s *Store) read(ctx context.Context, reader client.Reader) (*Version, error) {
	var configMap corev1.ConfigMap
	if err := reader.Get(ctx, s.key(), &configMap); apierrors.IsNotFound(err) {
		return nil, nil
	} else if err != nil {
		return nil, fmt.Errorf("reading the ledger: %w", err)
	}
	return s.Observe(&configMap), nil
}

// Confirm returns the ledger's UID if it lists this grant right now. It reads the content only if that has changed.
func (s *Store) Confirm(ctx context.Context, node types.UID, nodeWright string, number int64) (types.UID, error) {
	var live metav1.PartialObjectMetadata
	live.SetGroupVersionKind(corev1.SchemeGroupVersion.WithKind("ConfigMap"))
	if err := s.Live.Get(ctx, s.key(), &live); apierrors.IsNotFound(err) {
		return "", nil
	} else if err != nil {
		return "", fmt.Errorf("confirming the grant: %w", err)
	}
	v, err := s.Cached(ctx)
	if v == nil || rollout.Newer(live.ResourceVersion, v.resourceVersion) {
		v, err = s.Current(ctx)
	}
	if v == nil || v.Offers[node][nodeWright].Number != number {
		return "", err
	}
	return v.uid, nil
}

// Open returns the ledger, and creates an empty one if there is none. It is created before the nodes
// are listed to fill it, so that a grant of its predecessor is either in that list or never confirmed.
func (s *Store) Open(ctx context.Context) (*Version, error) {
	for _, read := range []func(context.Context) (*Version, error){s.Cached, s.Current} {
		if v, err := read(ctx); v != nil || err != nil {
			return v, err
		}
	}
	configMap := s.configMap()
	if err := s.Client.Create(ctx, configMap); err != nil {
		return nil, fmt.Errorf("creating the ledger: %w", err)
	}
	return s.Observe(configMap), nil
}

// Replace stores next on the condition that from is still the current version.
func (s *Store) Replace(ctx context.Context, from *Version, next rollout.Ledger) error {
	raw := next.Encode()
	if raw == from.raw {
		return nil
	}
	configMap := s.configMap()
	configMap.UID, configMap.ResourceVersion = from.uid, from.resourceVersion
	configMap.Data = map[string]string{rollout.LedgerKey: raw}
	if err := s.Client.Update(ctx, configMap); err != nil {
		return fmt.Errorf("writing the ledger: %w", err)
	}
	s.Observe(configMap)
	return nil
}

func (s *Store) configMap() *corev1.ConfigMap {
	return &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: s.Namespace, Name: rollout.LedgerName}}
}
