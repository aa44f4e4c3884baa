package state

import (
	"encoding/json"
	"fmt"
	"sync"
	"testing"
	"time"

	"skyhook.example/operator/internal/agent/hostfs"
	"skyhook.example/operator/pkg/packageformat"
)

func TestPythonStringsMatchesRepr(t *testing.T) {
	got := PythonStrings([]string{"a", "it's", `"it's"`, "\\\t\n\r", "\x01\x7f\u00a0", "é😀", "\u200b\U000e0001"})
	if want := `['a', "it's", '"it\'s"', '\\\t\n\r', '\x01\x7f\xa0', 'é😀', '\u200b\U000e0001']`; got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestLegacyFlagNameSpellsOutTheArguments(t *testing.T) {
	got := legacyFlagName(packageformat.Step{Path: "run.sh", Arguments: []string{"apply"}, ReturnCodes: []int{0}})
	if want := "run.sh_WydhcHBseSddX1swXQ=="; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestHistoryIsNewestFirstCappedAndLosesNoConcurrentRecord(t *testing.T) {
	store := Store{Host: hostfs.Root(t.TempDir()), Dir: "/state"}
	const writers = 20
	earlier := history{Current: "0.1.0"}
	for range maxHistoryEntries {
		earlier.Entries = append(earlier.Entries, historyEntry{"0.1.0", "2025-01-01T00:00:00.123456+00:00"})
	}
	encoded, _ := json.Marshal(earlier)
	if err := store.Host.WriteState(store.HistoryFile("pkg"), string(encoded)); err != nil {
		t.Fatal(err)
	}
	var group sync.WaitGroup
	for writer := range writers {
		group.Go(func() {
			if err := store.RecordVersion("pkg", fmt.Sprint("1.0.", writer), time.Unix(0, 0)); err != nil {
				t.Error(err)
			}
		})
	}
	group.Wait()
	got, err := store.readHistory(store.HistoryFile("pkg"))
	if err != nil || len(got.Entries) != maxHistoryEntries {
		t.Fatalf("%d entries, %v", len(got.Entries), err)
	}
	if got.Current != got.Entries[0].Version || got.Entries[writers-1].Time != "1970-01-01T00:00:00Z" || got.Entries[writers] != earlier.Entries[0] {
		t.Errorf("got %v", got)
	}
}
