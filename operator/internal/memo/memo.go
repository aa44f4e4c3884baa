// Package memo spares work that was done a moment ago.
package memo

import "k8s.io/utils/lru"

// Decoder wraps decode so that it remembers its last size results. Every caller gets a clone of its own.
// Errors are not remembered.
func Decoder[T any](size int, decode func(raw string) (T, error), clone func(T) T) func(raw string) (T, error) {
	recent := lru.New(size)
	return func(raw string) (T, error) {
		if value, ok := recent.Get(raw); ok {
			return clone(value.(T)), nil
		}
		value, err := decode(raw)
		if err == nil {
			recent.Add(raw, clone(value))
		}
		return value, err
	}
}

// Func wraps compute so that it remembers its last size results. Callers share each result, and must not change it.
func Func[K comparable, V any](size int, compute func(K) V) func(K) V {
	recent := lru.New(size)
	return func(key K) V {
		if value, ok := recent.Get(key); ok {
			return value.(V)
		}
		value := compute(key)
		recent.Add(key, value)
		return value
	}
}
