package nodestate

import "k8s.io/utils/lru"

// remembered covers the nodes that are changing at one time.
const remembered = 512

// decoded is a value that can be handed out again and again.
type decoded[T any] interface{ DeepCopy() T }

// memoized spares decode for an annotation that was read a moment ago. Each reconciler reads each
// version, some once per Job, and copying is many times cheaper than decoding.
func memoized[T decoded[T]](decode func(raw string) (T, error)) func(raw string) (T, error) {
	recent := lru.New(remembered)
	return func(raw string) (T, error) {
		if value, ok := recent.Get(raw); ok {
			return value.(T).DeepCopy(), nil
		}
		value, err := decode(raw)
		if err == nil {
			recent.Add(raw, value.DeepCopy())
		}
		return value, err
	}
}
