package progress

import (
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"skyhook.example/operator/api/v1alpha1"
)

func TestClosing(t *testing.T) {
	at := func(hour int) time.Time { return time.Date(2026, 1, 1, hour, 0, 0, 0, time.UTC) }
	for schedule, want := range map[string]time.Time{"0 2 * * *": at(5), "0 2,4 * * *": at(7), "0 9 * * *": {}, "0 * * * *": {}} {
		if got := closing([]v1alpha1.Window{{Schedule: schedule, Duration: metav1.Duration{Duration: 3 * time.Hour}}}, at(3)); !got.Equal(want) {
			t.Errorf("%s: got %s, want %s", schedule, got, want)
		}
	}
}
