# shellcheck shell=bash
# The guards that tools/test-guards takes out. docs/handoff.md says what each is for.
# guard NAME SPEC FILE CODE WITHOUT: SPEC must fail once FILE has WITHOUT in place of CODE.

guard lock 'keep both changes when the JobReconciler is overtaken by the PodReconciler' \
  operator/pkg/nodestate/patch.go \
  'patch.Metadata.ResourceVersion = before.ResourceVersion' \
  ''

guard create-nothing 'lets no failure rewind an entry that was completed by hand' \
  operator/pkg/lifecycle/results.go \
  ' && editedAway(c.run, c.entry, c.tracked) == ""' \
  ''

guard intent-first 'creates no Job until its run is stored' \
  operator/internal/controller/node/node.go \
  'plan = lifecycle.Next(current, seen)' \
  'plan = lifecycle.Next(current, seen); _ = r.act(ctx, current, plan)'

guard mark-order 'leaves the Job unmarked while its result cannot be stored' \
  operator/internal/controller/job/handoff.go \
  'var fate lifecycle.Fate' \
  'var fate lifecycle.Fate; _, _ = jobs.Mark(ctx, r.Client, job, read.Outcome, r.Settings)'

guard live-before-mark 'confirms live before it takes a result for a late one' \
  operator/internal/controller/job/handoff.go \
  'func() bool { return true }' \
  'nil'

guard live-before-delete 'confirms live before it takes a running Job for a stray one' \
  operator/internal/controller/job/job.go \
  'r.Nodes.GetLive(ctx, jobs.NodeOf(job))' \
  'r.Nodes.Get(ctx, jobs.NodeOf(job))'

guard live-before-create 'confirms live before it creates the Job of a run that its cache shows as open' \
  operator/internal/controller/node/node.go \
  '}, plan.Acts)' \
  '}, nil)'

guard uid-on-delete 'spares a Job that has taken the name of the one it meant to delete' \
  operator/internal/jobs/delete.go \
  'client.Preconditions{UID: &job.UID}, ' \
  ''

guard uid-on-mark 'spares a Job that has taken the name of the one it meant to mark' \
  operator/internal/jobs/write.go \
  'e.Metadata.UID = job.UID' \
  ''

guard one-executor 'starts no Job beside the pod of a deleted one' \
  operator/pkg/lifecycle/work.go \
  'if rival != "" {' \
  'if false {'

guard older-spec 'leaves alone what a newer spec began' \
  operator/pkg/lifecycle/next.go \
  'v.record.Generation > v.wright.Generation' \
  'false'

guard ledger-write "keeps to the budget when a slow operator's grant lands after another's" \
  operator/internal/ledger/ledger.go \
  'configMap.UID, configMap.ResourceVersion = from.uid, from.resourceVersion' \
  'configMap.UID = from.uid'

guard grant-confirmation 'keeps to the budget when a node takes a grant from a ledger that has been replaced' \
  operator/pkg/lifecycle/grant.go \
  'ledger.UID != grant.Unconfirmed' \
  'ledger.UID != grant.Unconfirmed && false'

guard drain-again 'waits for a protected pod that has arrived since the drain before it opens the run' \
  operator/pkg/lifecycle/drain.go \
  'v.record.Grant.Drained && !lookAgain' \
  'v.record.Grant.Drained'

guard one-reboot 'reboots once, and never shows erroring when the Job vanishes' \
  operator/pkg/lifecycle/work.go \
  'Pass: p.rec.Pass, Run: *p.run()' \
  'Pass: nodestate.Pass{Dir: p.rec.Pass.Dir, ID: v.newPassName()}, Run: *p.run()'

guard foreign-cordon "leaves a node cordoned when somebody's cordon overtakes its own" \
  operator/pkg/lifecycle/cordon.go \
  '(v.state.Cordoned || len(v.cordonHolders()) == 0)' \
  'v.state.Cordoned'

guard deletion-reason 'keeps its real reason when the reply to its deletion is lost' \
  operator/internal/jobs/delete.go \
  'job.Annotations[v1alpha1.AnnotationDeletionReason] != string(reason)' \
  'false'
