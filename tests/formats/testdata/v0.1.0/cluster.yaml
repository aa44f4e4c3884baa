# Written by Skyhook v0.1.0. Never edit it; see ../../README.md.
at: "2026-12-25T08:59:57.420029135Z"
ledger:
  data:
    ledger.json: '{"format":1,"watermark":"494","settings":{"runtimeRequiredTaint":{"key":"nodewright.nvidia.com","value":"runtime-required","effect":"NoSchedule"},"maxUnavailable":{"percent":90}},"lastBatch":1,"grants":[{"node":"draining","uid":"f19dd5dc-d645-4d1b-bbe1-c4ee6b68e2a4","nodeWright":"tuning","number":1,"disruptive":true,"order":1,"batch":1},{"node":"rebooting","uid":"e8be4b79-00d4-4c12-bb1b-8ed834707c33","nodeWright":"tuning","number":1,"disruptive":true,"order":3,"batch":1}],"rollouts":{"checked":{"uid":"f46d069e-039a-4977-a6e5-91a150f5e397","generation":1,"complete":true,"nextOrder":1,"versions":{"motd":"1.0.0"},"check":"first"},"gated":{"uid":"df71ab1e-e449-4e41-853f-45680c1b44a3","generation":1,"nextOrder":1,"versions":{"runtime":"1.0.0"},"domain":"gated"},"tuning":{"uid":"20346c64-621b-4b1f-a74a-0bcaaf5c03f9","generation":1,"nextOrder":4,"versions":{"sysctl":"1.0.0"},"compartments":{"__default__":{"currentBatch":1,"open":1,"size":4}}}}}'
  metadata:
    creationTimestamp: "2026-12-25T08:59:41Z"
    name: nodewright-ledger
    namespace: operator-v7sdh
    resourceVersion: "502"
    uid: 4db12e6f-99c1-4370-838f-bcc97396095f
nodeWrights:
- metadata:
    annotations:
      nodewright.nvidia.com/check: first
      nodewright.nvidia.com/version: v0.22.0
    creationTimestamp: "2026-12-25T08:59:39Z"
    finalizers:
    - nodewright.nvidia.com/nodewright
    generation: 1
    name: checked
    resourceVersion: "466"
    uid: f46d069e-039a-4977-a6e5-91a150f5e397
  spec:
    nodeSelectors:
      matchLabels:
        pool: checked
    packages:
      motd:
        image: skyhook.invalid/packages/shellscript
        version: 1.0.0
    priority: 200
    sequencing: node
  status:
    compartmentStatuses:
      __default__:
        batchState:
          currentBatch: 1
        ceiling: 1
        completed: 1
        inProgress: 0
        matched: 1
        progressPercent: 100
    completeNodes: 1/1
    conditions:
    - lastTransitionTime: "2026-12-25T08:59:47Z"
      message: 1/1 nodes complete (drifted)
      observedGeneration: 1
      reason: NodesConverged
      status: "True"
      type: Ready
    - lastTransitionTime: "2026-12-25T08:59:47Z"
      message: ""
      observedGeneration: 1
      reason: NodesConverged
      status: "False"
      type: Reconciling
    - lastTransitionTime: "2026-12-25T08:59:41Z"
      message: ""
      observedGeneration: 1
      reason: NodesConverged
      status: "False"
      type: Stalled
    - lastTransitionTime: "2026-12-25T08:59:47Z"
      message: Transitioned [in_progress] -> [complete]
      observedGeneration: 1
      reason: complete
      status: "True"
      type: nodewright.nvidia.com/Transition
    - lastTransitionTime: "2026-12-25T08:59:43Z"
      message: Applying package [motd:1.0.0] to node [drifted]
      observedGeneration: 1
      reason: ApplyPackage
      status: "True"
      type: ApplyPackage
    - lastTransitionTime: "2026-12-25T08:59:41Z"
      message: All nodes have tolerable taints.
      observedGeneration: 1
      reason: TaintNotTolerable
      status: "False"
      type: TaintNotTolerable
    - lastTransitionTime: "2026-12-25T08:59:41Z"
      message: No nodes have ignore label set.
      observedGeneration: 1
      reason: NodesIgnored
      status: "False"
      type: NodesIgnored
    - lastTransitionTime: "2026-12-25T08:59:53Z"
      message: '1 node drifted (drifted); first: package [motd:1.0.0] on drifted:
        container motd-check exited with code 1: step run.sh exited with status 1'
      observedGeneration: 1
      reason: CheckFailed
      status: "True"
      type: Drifted
    - lastTransitionTime: "2026-12-25T08:59:47Z"
      message: 1/1 nodes complete (drifted)
      observedGeneration: 1
      reason: NodesConverged
      status: "True"
      type: nodewright.nvidia.com/Ready
    - lastTransitionTime: "2026-12-25T08:59:43Z"
      message: Applying package [motd:1.0.0] to node [drifted]
      observedGeneration: 1
      reason: ApplyPackage
      status: "True"
      type: nodewright.nvidia.com/ApplyPackage
    - lastTransitionTime: "2026-12-25T08:59:41Z"
      message: All nodes have tolerable taints.
      observedGeneration: 1
      reason: TaintNotTolerable
      status: "False"
      type: nodewright.nvidia.com/TaintNotTolerable
    - lastTransitionTime: "2026-12-25T08:59:41Z"
      message: No nodes have ignore label set.
      observedGeneration: 1
      reason: NodesIgnored
      status: "False"
      type: nodewright.nvidia.com/NodesIgnored
    installedPackages:
    - motd|1.0.0
    lastCheck: first
    nodeBootIds:
      drifted: d4cd66a6-389a-40ab-89df-9ea75f898900
    nodeOrderOffset: 1
    nodeState:
      drifted:
        motd|1.0.0:
          image: skyhook.invalid/packages/shellscript
          name: motd
          stage: config
          state: complete
          version: 1.0.0
    nodeStatus:
      drifted: complete
    nodesInProgress: 0
    observedGeneration: 1
    packageList: motd:1.0.0
    published:
      nodeOrderOffset: 1
    status: complete
- metadata:
    annotations:
      nodewright.nvidia.com/version: v0.22.0
    creationTimestamp: "2026-12-25T08:59:39Z"
    finalizers:
    - nodewright.nvidia.com/nodewright
    generation: 1
    name: gated
    resourceVersion: "496"
    uid: df71ab1e-e449-4e41-853f-45680c1b44a3
  spec:
    nodeSelectors:
      matchLabels:
        pool: gated
    packages:
      runtime:
        image: skyhook.invalid/packages/shellscript
        interrupt:
          services:
          - containerd
          type: service
        version: 1.0.0
    priority: 200
    rollout:
      healthGate: {}
      soak: 1h0m0s
      topologyKey: pool
    sequencing: node
  status:
    compartmentStatuses:
      __default__:
        batchState:
          currentBatch: 1
        ceiling: 1
        completed: 0
        inProgress: 1
        matched: 1
        progressPercent: 0
    completeNodes: 0/1
    conditions:
    - lastTransitionTime: "2026-12-25T08:59:41Z"
      message: 0/1 nodes complete, 1 in progress (soaking)
      observedGeneration: 1
      reason: Progressing
      status: "False"
      type: Ready
    - lastTransitionTime: "2026-12-25T08:59:41Z"
      message: ""
      observedGeneration: 1
      reason: Progressing
      status: "True"
      type: Reconciling
    - lastTransitionTime: "2026-12-25T08:59:41Z"
      message: ""
      observedGeneration: 1
      reason: Progressing
      status: "False"
      type: Stalled
    - lastTransitionTime: "2026-12-25T08:59:41Z"
      message: 0/1 nodes complete, 1 in progress (soaking)
      observedGeneration: 1
      reason: in_progress
      status: "False"
      type: nodewright.nvidia.com/Transition
    - lastTransitionTime: "2026-12-25T08:59:43Z"
      message: Applying package [runtime:1.0.0] to node [soaking]
      observedGeneration: 1
      reason: ApplyPackage
      status: "True"
      type: ApplyPackage
    - lastTransitionTime: "2026-12-25T08:59:41Z"
      message: All nodes have tolerable taints.
      observedGeneration: 1
      reason: TaintNotTolerable
      status: "False"
      type: TaintNotTolerable
    - lastTransitionTime: "2026-12-25T08:59:41Z"
      message: No nodes have ignore label set.
      observedGeneration: 1
      reason: NodesIgnored
      status: "False"
      type: NodesIgnored
    - lastTransitionTime: "2026-12-25T08:59:56Z"
      message: 'node soaking: back in service, and soaking until 2026-12-25T09:59:56Z'
      observedGeneration: 1
      reason: Soaking
      status: "True"
      type: RolloutWaiting
    - lastTransitionTime: "2026-12-25T08:59:41Z"
      message: 0/1 nodes complete, 1 in progress (soaking)
      observedGeneration: 1
      reason: Progressing
      status: "False"
      type: nodewright.nvidia.com/Ready
    - lastTransitionTime: "2026-12-25T08:59:43Z"
      message: Applying package [runtime:1.0.0] to node [soaking]
      observedGeneration: 1
      reason: ApplyPackage
      status: "True"
      type: nodewright.nvidia.com/ApplyPackage
    - lastTransitionTime: "2026-12-25T08:59:41Z"
      message: All nodes have tolerable taints.
      observedGeneration: 1
      reason: TaintNotTolerable
      status: "False"
      type: nodewright.nvidia.com/TaintNotTolerable
    - lastTransitionTime: "2026-12-25T08:59:41Z"
      message: No nodes have ignore label set.
      observedGeneration: 1
      reason: NodesIgnored
      status: "False"
      type: nodewright.nvidia.com/NodesIgnored
    installedPackages:
    - runtime|1.0.0
    nodeBootIds:
      soaking: 1ddc3d78-1cdd-4cfc-8782-a394c59f9e06
    nodePriority:
      soaking: "2026-12-25T08:59:41Z"
    nodeState:
      soaking:
        runtime|1.0.0:
          image: skyhook.invalid/packages/shellscript
          name: runtime
          stage: post-interrupt
          state: complete
          version: 1.0.0
    nodeStatus:
      soaking: in_progress
    nodesInProgress: 1
    observedGeneration: 1
    packageList: runtime:1.0.0
    published: {}
    status: in_progress
- metadata:
    annotations:
      nodewright.nvidia.com/version: v0.22.0
    creationTimestamp: "2026-12-25T08:59:39Z"
    finalizers:
    - nodewright.nvidia.com/nodewright
    generation: 1
    name: tuning
    resourceVersion: "506"
    uid: 20346c64-621b-4b1f-a74a-0bcaaf5c03f9
  spec:
    deploymentPolicy: canary
    nodeSelectors:
      matchLabels:
        pool: tuning
    packages:
      sysctl:
        configMap:
          net.conf: |
            net.core.somaxconn = 4096
        env:
        - name: PROFILE
          value: fast
        image: skyhook.invalid/packages/shellscript
        interrupt:
          type: reboot
        stageTimeout: 1h0m0s
        uninstall:
          enabled: true
        version: 1.0.0
    priority: 200
    sequencing: node
  status:
    compartmentStatuses:
      __default__:
        batchState:
          currentBatch: 1
        ceiling: 4
        completed: 1
        inProgress: 2
        matched: 5
        progressPercent: 20
    completeNodes: 1/5
    conditions:
    - lastTransitionTime: "2026-12-25T08:59:41Z"
      message: 1/5 nodes complete (done), 2 in progress (draining, rebooting), 1 erroring
        (failed), 1 waiting (waiting)
      observedGeneration: 1
      reason: Progressing
      status: "False"
      type: Ready
    - lastTransitionTime: "2026-12-25T08:59:41Z"
      message: ""
      observedGeneration: 1
      reason: Progressing
      status: "True"
      type: Reconciling
    - lastTransitionTime: "2026-12-25T08:59:41Z"
      message: ""
      observedGeneration: 1
      reason: Progressing
      status: "False"
      type: Stalled
    - lastTransitionTime: "2026-12-25T08:59:41Z"
      message: 1/5 nodes complete (done), 2 in progress (draining, rebooting), 1 erroring
        (failed), 1 waiting (waiting)
      observedGeneration: 1
      reason: in_progress
      status: "False"
      type: nodewright.nvidia.com/Transition
    - lastTransitionTime: "2026-12-25T08:59:43Z"
      message: Applying package [sysctl:1.0.0] to node [rebooting]
      observedGeneration: 1
      reason: ApplyPackage
      status: "True"
      type: ApplyPackage
    - lastTransitionTime: "2026-12-25T08:59:41Z"
      message: All nodes have tolerable taints.
      observedGeneration: 1
      reason: TaintNotTolerable
      status: "False"
      type: TaintNotTolerable
    - lastTransitionTime: "2026-12-25T08:59:41Z"
      message: No nodes have ignore label set.
      observedGeneration: 1
      reason: NodesIgnored
      status: "False"
      type: NodesIgnored
    - lastTransitionTime: "2026-12-25T08:59:43Z"
      message: |-
        1 node waiting: batch 1 of compartment __default__ has yet to end on draining (tuning), rebooting (tuning)
        node draining: draining node [draining]: waiting for default/database-draining (The disruption budget database needs 1 healthy pods and has 1 currently)
      observedGeneration: 1
      reason: BatchInProgress
      status: "True"
      type: RolloutWaiting
    - lastTransitionTime: "2026-12-25T08:59:43Z"
      message: '1/5 nodes blocked draining (draining); default/database-draining on
        draining: The disruption budget database needs 1 healthy pods and has 1 currently'
      observedGeneration: 1
      reason: PodDisruptionBudget
      status: "True"
      type: DrainBlocked
    - lastTransitionTime: "2026-12-25T08:59:48Z"
      message: '1 node failing (failed); first: package [sysctl:1.0.0] stage config
        on failed: container sysctl-config exited with code 1: step run.sh exited
        with status 1'
      observedGeneration: 1
      reason: StageFailed
      status: "True"
      type: PackageFailed
    - lastTransitionTime: "2026-12-25T08:59:51Z"
      message: 'Cordoned with unfinished work: node failed: package [sysctl:1.0.0]
        failed at stage config: container sysctl-config exited with code 1: step run.sh
        exited with status 1'
      observedGeneration: 1
      reason: StageFailed
      status: "True"
      type: NodesCordoned
    - lastTransitionTime: "2026-12-25T08:59:41Z"
      message: 1/5 nodes complete (done), 2 in progress (draining, rebooting), 1 erroring
        (failed), 1 waiting (waiting)
      observedGeneration: 1
      reason: Progressing
      status: "False"
      type: nodewright.nvidia.com/Ready
    - lastTransitionTime: "2026-12-25T08:59:43Z"
      message: Applying package [sysctl:1.0.0] to node [rebooting]
      observedGeneration: 1
      reason: ApplyPackage
      status: "True"
      type: nodewright.nvidia.com/ApplyPackage
    - lastTransitionTime: "2026-12-25T08:59:41Z"
      message: All nodes have tolerable taints.
      observedGeneration: 1
      reason: TaintNotTolerable
      status: "False"
      type: nodewright.nvidia.com/TaintNotTolerable
    - lastTransitionTime: "2026-12-25T08:59:41Z"
      message: No nodes have ignore label set.
      observedGeneration: 1
      reason: NodesIgnored
      status: "False"
      type: nodewright.nvidia.com/NodesIgnored
    installedPackages:
    - sysctl|1.0.0
    nodeBootIds:
      done: f725a384-b3f0-493d-ad95-5ca5cdd5b0dc
      draining: 1281704e-673d-41c0-ad83-94dd86d6e654
      failed: 7094ad15-5e7b-4269-b0ca-b4bad6d5e696
      rebooting: c2374a10-edc4-43bd-9fe5-2c14cb3f98ef
      waiting: 433dba46-9a78-48d7-8a62-fd6f91344175
    nodeOrderOffset: 1
    nodePriority:
      draining: "2026-12-25T08:59:41Z"
      failed: "2026-12-25T08:59:41Z"
      rebooting: "2026-12-25T08:59:41Z"
    nodeState:
      done:
        sysctl|1.0.0:
          image: skyhook.invalid/packages/shellscript
          name: sysctl
          stage: post-interrupt
          state: complete
          version: 1.0.0
      failed:
        sysctl|1.0.0:
          image: skyhook.invalid/packages/shellscript
          interruptPending: true
          name: sysctl
          restarts: 4
          stage: config
          state: erroring
          version: 1.0.0
      rebooting:
        sysctl|1.0.0:
          image: skyhook.invalid/packages/shellscript
          interruptPending: true
          name: sysctl
          stage: interrupt
          state: in_progress
          version: 1.0.0
    nodeStatus:
      done: complete
      draining: in_progress
      failed: erroring
      rebooting: in_progress
      waiting: waiting
    nodesInProgress: 3
    observedGeneration: 1
    packageList: sysctl:1.0.0
    published:
      nodeOrderOffset: 1
    status: in_progress
nodes:
- metadata:
    annotations:
      nodewright.nvidia.com/bootstrappedAt: "2026-12-25T08:59:56Z"
      nodewright.nvidia.com/nodeState_tuning: '{"sysctl|1.0.0":{"name":"sysctl","version":"1.0.0","image":"skyhook.invalid/packages/shellscript","stage":"post-interrupt","state":"complete"}}'
      nodewright.nvidia.com/record_tuning: '{"format":1,"uid":"20346c64-621b-4b1f-a74a-0bcaaf5c03f9","generation":1,"bootID":"f725a384-b3f0-493d-ad95-5ca5cdd5b0dc","closed":1,"batch":1,"packages":{"sysctl":{"version":"1.0.0","pass":{"dir":"20346c64-621b-4b1f-a74a-0bcaaf5c03f9-9067096429061","id":"20346c64-621b-4b1f-a74a-0bcaaf5c03f9-9067096429061","interrupted":true},"run":{"job":"tuning-sysctl-1-0-0-post-interrupt-done-32ba1a27f6","stage":"post-interrupt","phase":"succeeded"},"applied":{"net.conf":"f36b9fc912c26c61"},"configured":true,"ownPaid":true}}}'
      nodewright.nvidia.com/status_tuning: complete
      nodewright.nvidia.com/version_tuning: v0.22.0
    creationTimestamp: "2026-12-25T08:59:39Z"
    labels:
      nodewright.nvidia.com/bootstrapped: "true"
      nodewright.nvidia.com/status: complete
      nodewright.nvidia.com/status_tuning: complete
      pool: tuning
    name: done
    resourceVersion: "501"
    uid: 9e27dc8f-067b-4fb5-bfff-0f792d8a4239
  spec: {}
  status:
    conditions:
    - lastHeartbeatTime: "2026-12-25T08:59:56Z"
      lastTransitionTime: "2026-12-25T08:59:56Z"
      message: NodeWright tuning Ready
      reason: Complete
      status: "False"
      type: nodewright.nvidia.com/tuning/NotReady
    - lastHeartbeatTime: "2026-12-25T08:59:41Z"
      lastTransitionTime: "2026-12-25T08:59:41Z"
      message: Package Erroring or Unknown for tuning
      reason: Not Erroring
      status: "False"
      type: nodewright.nvidia.com/tuning/Erroring
    - lastHeartbeatTime: null
      lastTransitionTime: "2026-12-25T08:59:39Z"
      reason: KubeletReady
      status: "True"
      type: Ready
    daemonEndpoints:
      kubeletEndpoint:
        Port: 0
    nodeInfo:
      architecture: ""
      bootID: f725a384-b3f0-493d-ad95-5ca5cdd5b0dc
      containerRuntimeVersion: ""
      kernelVersion: ""
      kubeProxyVersion: ""
      kubeletVersion: ""
      machineID: ""
      operatingSystem: ""
      osImage: ""
      systemUUID: ""
- metadata:
    annotations:
      cluster-autoscaler.kubernetes.io/scale-down-disabled: "true"
      karpenter.sh/do-not-disrupt: "true"
      nodewright.nvidia.com/autoscalerHolds: cluster-autoscaler.kubernetes.io/scale-down-disabled,karpenter.sh/do-not-disrupt
      nodewright.nvidia.com/cordon_tuning: "true"
      nodewright.nvidia.com/drainBlocked_tuning: '[{"namespace":"default","name":"database-draining","reason":"PodDisruptionBudget","detail":"The
        disruption budget database needs 1 healthy pods and has 1 currently"}]'
      nodewright.nvidia.com/drainStart_tuning: "2026-12-25T08:59:43.269279808Z"
      nodewright.nvidia.com/record_tuning: '{"format":1,"uid":"20346c64-621b-4b1f-a74a-0bcaaf5c03f9","generation":1,"bootID":"1281704e-673d-41c0-ad83-94dd86d6e654","grant":{"number":1,"disruptive":true},"turn":{"order":1,"since":"2026-12-25T08:59:41Z"},"batch":1,"disturbed":true,"cordonedAt":"2026-12-25T08:59:42Z","wait":{"reason":"Draining","message":"draining
        node [draining]: waiting for default/database-draining (The disruption budget
        database needs 1 healthy pods and has 1 currently)"}}'
      nodewright.nvidia.com/status_tuning: in_progress
      nodewright.nvidia.com/version_tuning: v0.22.0
    creationTimestamp: "2026-12-25T08:59:39Z"
    labels:
      nodewright.nvidia.com/status: in_progress
      nodewright.nvidia.com/status_tuning: in_progress
      pool: tuning
    name: draining
    resourceVersion: "277"
    uid: f19dd5dc-d645-4d1b-bbe1-c4ee6b68e2a4
  spec:
    unschedulable: true
  status:
    conditions:
    - lastHeartbeatTime: "2026-12-25T08:59:41Z"
      lastTransitionTime: "2026-12-25T08:59:41Z"
      message: NodeWright tuning Ready
      reason: Incomplete
      status: "True"
      type: nodewright.nvidia.com/tuning/NotReady
    - lastHeartbeatTime: "2026-12-25T08:59:41Z"
      lastTransitionTime: "2026-12-25T08:59:41Z"
      message: Package Erroring or Unknown for tuning
      reason: Not Erroring
      status: "False"
      type: nodewright.nvidia.com/tuning/Erroring
    - lastHeartbeatTime: null
      lastTransitionTime: "2026-12-25T08:59:39Z"
      reason: KubeletReady
      status: "True"
      type: Ready
    daemonEndpoints:
      kubeletEndpoint:
        Port: 0
    nodeInfo:
      architecture: ""
      bootID: 1281704e-673d-41c0-ad83-94dd86d6e654
      containerRuntimeVersion: ""
      kernelVersion: ""
      kubeProxyVersion: ""
      kubeletVersion: ""
      machineID: ""
      operatingSystem: ""
      osImage: ""
      systemUUID: ""
- metadata:
    annotations:
      nodewright.nvidia.com/bootstrappedAt: "2026-12-25T08:59:47Z"
      nodewright.nvidia.com/nodeState_checked: '{"motd|1.0.0":{"name":"motd","version":"1.0.0","image":"skyhook.invalid/packages/shellscript","stage":"config","state":"complete"}}'
      nodewright.nvidia.com/record_checked: '{"format":1,"uid":"f46d069e-039a-4977-a6e5-91a150f5e397","generation":1,"bootID":"d4cd66a6-389a-40ab-89df-9ea75f898900","closed":2,"checked":"2026-12-25T08:59:53Z","checkToken":"a7937b64b8caa58f","packages":{"motd":{"version":"1.0.0","pass":{"dir":"f46d069e-039a-4977-a6e5-91a150f5e397-9214753088652","id":"f46d069e-039a-4977-a6e5-91a150f5e397-9214753088652"},"run":{"job":"checked-motd-1-0-0-config-drifted-ef39b087d5","stage":"config","phase":"succeeded"},"configured":true,"drift":{"cause":"container
        motd-check exited with code 1: step run.sh exited with status 1"}}}}'
      nodewright.nvidia.com/status_checked: complete
      nodewright.nvidia.com/version_checked: v0.22.0
    creationTimestamp: "2026-12-25T08:59:39Z"
    labels:
      nodewright.nvidia.com/bootstrapped: "true"
      nodewright.nvidia.com/status: complete
      nodewright.nvidia.com/status_checked: complete
      pool: checked
    name: drifted
    resourceVersion: "459"
    uid: 8ce106b6-b681-4f67-87d5-1396ebbf6f8f
  spec: {}
  status:
    conditions:
    - lastHeartbeatTime: "2026-12-25T08:59:47Z"
      lastTransitionTime: "2026-12-25T08:59:47Z"
      message: NodeWright checked Ready
      reason: Complete
      status: "False"
      type: nodewright.nvidia.com/checked/NotReady
    - lastHeartbeatTime: "2026-12-25T08:59:41Z"
      lastTransitionTime: "2026-12-25T08:59:41Z"
      message: Package Erroring or Unknown for checked
      reason: Not Erroring
      status: "False"
      type: nodewright.nvidia.com/checked/Erroring
    - lastHeartbeatTime: null
      lastTransitionTime: "2026-12-25T08:59:39Z"
      reason: KubeletReady
      status: "True"
      type: Ready
    daemonEndpoints:
      kubeletEndpoint:
        Port: 0
    nodeInfo:
      architecture: ""
      bootID: d4cd66a6-389a-40ab-89df-9ea75f898900
      containerRuntimeVersion: ""
      kernelVersion: ""
      kubeProxyVersion: ""
      kubeletVersion: ""
      machineID: ""
      operatingSystem: ""
      osImage: ""
      systemUUID: ""
- metadata:
    annotations:
      nodewright.nvidia.com/cordon_tuning: "true"
      nodewright.nvidia.com/nodeState_tuning: '{"sysctl|1.0.0":{"name":"sysctl","version":"1.0.0","image":"skyhook.invalid/packages/shellscript","stage":"config","state":"erroring","restarts":4,"interruptPending":true}}'
      nodewright.nvidia.com/record_tuning: '{"format":1,"uid":"20346c64-621b-4b1f-a74a-0bcaaf5c03f9","generation":1,"bootID":"7094ad15-5e7b-4269-b0ca-b4bad6d5e696","closed":1,"turn":{"order":2,"since":"2026-12-25T08:59:41Z"},"batch":1,"disturbed":true,"cordonedAt":"2026-12-25T08:59:42Z","wait":{"reason":"StageFailed","message":"package
        [sysctl:1.0.0] failed at stage config: container sysctl-config exited with
        code 1: step run.sh exited with status 1"},"packages":{"sysctl":{"version":"1.0.0","pass":{"dir":"20346c64-621b-4b1f-a74a-0bcaaf5c03f9-7649220529171","id":"20346c64-621b-4b1f-a74a-0bcaaf5c03f9-7649220529171"},"run":{"id":"6c295688ab759054","job":"tuning-sysctl-1-0-0-config-failed-1c2291f195","stage":"config","phase":"failed","program":"6b91b66463c2991f","spec":"6caf60cd493ae900","bootID":"7094ad15-5e7b-4269-b0ca-b4bad6d5e696","cause":"container
        sysctl-config exited with code 1: step run.sh exited with status 1"},"applied":{"net.conf":"f36b9fc912c26c61"},"configured":true,"debt":{"own":true,"current":{"type":"reboot"}}}}}'
      nodewright.nvidia.com/status_tuning: erroring
      nodewright.nvidia.com/version_tuning: v0.22.0
    creationTimestamp: "2026-12-25T08:59:39Z"
    labels:
      nodewright.nvidia.com/status: erroring
      nodewright.nvidia.com/status_tuning: erroring
      pool: tuning
    name: failed
    resourceVersion: "413"
    uid: bf44316b-da0f-4095-a758-78dbfbba39cf
  spec:
    unschedulable: true
  status:
    conditions:
    - lastHeartbeatTime: "2026-12-25T08:59:41Z"
      lastTransitionTime: "2026-12-25T08:59:41Z"
      message: NodeWright tuning Ready
      reason: Incomplete
      status: "True"
      type: nodewright.nvidia.com/tuning/NotReady
    - lastHeartbeatTime: "2026-12-25T08:59:48Z"
      lastTransitionTime: "2026-12-25T08:59:48Z"
      message: Package Erroring or Unknown for tuning
      reason: Package(s) Erroring or Unknown
      status: "True"
      type: nodewright.nvidia.com/tuning/Erroring
    - lastHeartbeatTime: null
      lastTransitionTime: "2026-12-25T08:59:39Z"
      reason: KubeletReady
      status: "True"
      type: Ready
    daemonEndpoints:
      kubeletEndpoint:
        Port: 0
    nodeInfo:
      architecture: ""
      bootID: 7094ad15-5e7b-4269-b0ca-b4bad6d5e696
      containerRuntimeVersion: ""
      kernelVersion: ""
      kubeProxyVersion: ""
      kubeletVersion: ""
      machineID: ""
      operatingSystem: ""
      osImage: ""
      systemUUID: ""
- metadata:
    annotations:
      cluster-autoscaler.kubernetes.io/scale-down-disabled: "true"
      karpenter.sh/do-not-disrupt: "true"
      nodewright.nvidia.com/autoscalerHolds: cluster-autoscaler.kubernetes.io/scale-down-disabled,karpenter.sh/do-not-disrupt
      nodewright.nvidia.com/cordon_tuning: "true"
      nodewright.nvidia.com/nodeState_tuning: '{"sysctl|1.0.0":{"name":"sysctl","version":"1.0.0","image":"skyhook.invalid/packages/shellscript","stage":"interrupt","state":"in_progress","interruptPending":true}}'
      nodewright.nvidia.com/record_tuning: '{"format":1,"uid":"20346c64-621b-4b1f-a74a-0bcaaf5c03f9","generation":1,"bootID":"c2374a10-edc4-43bd-9fe5-2c14cb3f98ef","grant":{"number":1,"disruptive":true,"drained":true},"turn":{"order":3,"since":"2026-12-25T08:59:41Z"},"batch":1,"disturbed":true,"cordonedAt":"2026-12-25T08:59:42Z","packages":{"sysctl":{"version":"1.0.0","pass":{"dir":"20346c64-621b-4b1f-a74a-0bcaaf5c03f9-2323370023414","id":"20346c64-621b-4b1f-a74a-0bcaaf5c03f9-2323370023414"},"run":{"id":"a2b6fdefe5684353","job":"tuning-interrupt-reboot-rebooting-49764dc829","stage":"interrupt","phase":"open","program":"6b91b66463c2991f","spec":"6caf60cd493ae900","bootID":"c2374a10-edc4-43bd-9fe5-2c14cb3f98ef","interrupt":{"type":"reboot"}},"applied":{"net.conf":"f36b9fc912c26c61"},"configured":true,"debt":{"own":true,"current":{"type":"reboot"}}}}}'
      nodewright.nvidia.com/status_tuning: in_progress
      nodewright.nvidia.com/version_tuning: v0.22.0
    creationTimestamp: "2026-12-25T08:59:39Z"
    labels:
      nodewright.nvidia.com/status: in_progress
      nodewright.nvidia.com/status_tuning: in_progress
      pool: tuning
    name: rebooting
    resourceVersion: "434"
    uid: e8be4b79-00d4-4c12-bb1b-8ed834707c33
  spec:
    unschedulable: true
  status:
    conditions:
    - lastHeartbeatTime: "2026-12-25T08:59:41Z"
      lastTransitionTime: "2026-12-25T08:59:41Z"
      message: NodeWright tuning Ready
      reason: Incomplete
      status: "True"
      type: nodewright.nvidia.com/tuning/NotReady
    - lastHeartbeatTime: "2026-12-25T08:59:41Z"
      lastTransitionTime: "2026-12-25T08:59:41Z"
      message: Package Erroring or Unknown for tuning
      reason: Not Erroring
      status: "False"
      type: nodewright.nvidia.com/tuning/Erroring
    - lastHeartbeatTime: null
      lastTransitionTime: "2026-12-25T08:59:39Z"
      reason: KubeletReady
      status: "True"
      type: Ready
    daemonEndpoints:
      kubeletEndpoint:
        Port: 0
    nodeInfo:
      architecture: ""
      bootID: c2374a10-edc4-43bd-9fe5-2c14cb3f98ef
      containerRuntimeVersion: ""
      kernelVersion: ""
      kubeProxyVersion: ""
      kubeletVersion: ""
      machineID: ""
      operatingSystem: ""
      osImage: ""
      systemUUID: ""
- metadata:
    annotations:
      nodewright.nvidia.com/nodeState_gated: '{"runtime|1.0.0":{"name":"runtime","version":"1.0.0","image":"skyhook.invalid/packages/shellscript","stage":"post-interrupt","state":"complete"}}'
      nodewright.nvidia.com/record_gated: '{"format":1,"uid":"df71ab1e-e449-4e41-853f-45680c1b44a3","generation":1,"bootID":"1ddc3d78-1cdd-4cfc-8782-a394c59f9e06","closed":1,"turn":{"order":0,"since":"2026-12-25T08:59:41Z"},"wait":{"reason":"Soaking","message":"back
        in service, and soaking until 2026-12-25T09:59:56Z"},"gate":{"soaking":true,"since":"2026-12-25T08:59:56Z"},"packages":{"runtime":{"version":"1.0.0","pass":{"dir":"df71ab1e-e449-4e41-853f-45680c1b44a3-6086626905360","id":"df71ab1e-e449-4e41-853f-45680c1b44a3-6086626905360","interrupted":true},"run":{"job":"gated-runtime-1-0-0-post-interrupt-soaking-ea3fe6b49f","stage":"post-interrupt","phase":"succeeded"},"configured":true,"ownPaid":true}}}'
      nodewright.nvidia.com/status_gated: in_progress
      nodewright.nvidia.com/version_gated: v0.22.0
    creationTimestamp: "2026-12-25T08:59:39Z"
    labels:
      nodewright.nvidia.com/status: in_progress
      nodewright.nvidia.com/status_gated: in_progress
      pool: gated
    name: soaking
    resourceVersion: "488"
    uid: 26e5165c-b087-42e6-abac-67378f59e6f4
  spec: {}
  status:
    conditions:
    - lastHeartbeatTime: "2026-12-25T08:59:41Z"
      lastTransitionTime: "2026-12-25T08:59:41Z"
      message: NodeWright gated Ready
      reason: Incomplete
      status: "True"
      type: nodewright.nvidia.com/gated/NotReady
    - lastHeartbeatTime: "2026-12-25T08:59:41Z"
      lastTransitionTime: "2026-12-25T08:59:41Z"
      message: Package Erroring or Unknown for gated
      reason: Not Erroring
      status: "False"
      type: nodewright.nvidia.com/gated/Erroring
    - lastHeartbeatTime: null
      lastTransitionTime: "2026-12-25T08:59:39Z"
      reason: KubeletReady
      status: "True"
      type: Ready
    daemonEndpoints:
      kubeletEndpoint:
        Port: 0
    nodeInfo:
      architecture: ""
      bootID: 1ddc3d78-1cdd-4cfc-8782-a394c59f9e06
      containerRuntimeVersion: ""
      kernelVersion: ""
      kubeProxyVersion: ""
      kubeletVersion: ""
      machineID: ""
      operatingSystem: ""
      osImage: ""
      systemUUID: ""
- metadata:
    annotations:
      nodewright.nvidia.com/record_tuning: '{"format":1,"uid":"20346c64-621b-4b1f-a74a-0bcaaf5c03f9","generation":1,"bootID":"433dba46-9a78-48d7-8a62-fd6f91344175","wait":{"reason":"Slot","message":"waiting
        for a slot in the rollout"}}'
      nodewright.nvidia.com/status_tuning: waiting
      nodewright.nvidia.com/version_tuning: v0.22.0
    creationTimestamp: "2026-12-25T08:59:56Z"
    labels:
      nodewright.nvidia.com/status: waiting
      nodewright.nvidia.com/status_tuning: waiting
      pool: tuning
    name: waiting
    resourceVersion: "505"
    uid: 842d850f-eb76-4479-afdc-b739399eadb5
  spec: {}
  status:
    conditions:
    - lastHeartbeatTime: "2026-12-25T08:59:56Z"
      lastTransitionTime: "2026-12-25T08:59:56Z"
      message: NodeWright tuning Ready
      reason: Incomplete
      status: "True"
      type: nodewright.nvidia.com/tuning/NotReady
    - lastHeartbeatTime: "2026-12-25T08:59:56Z"
      lastTransitionTime: "2026-12-25T08:59:56Z"
      message: Package Erroring or Unknown for tuning
      reason: Not Erroring
      status: "False"
      type: nodewright.nvidia.com/tuning/Erroring
    - lastHeartbeatTime: null
      lastTransitionTime: "2026-12-25T08:59:56Z"
      reason: KubeletReady
      status: "True"
      type: Ready
    daemonEndpoints:
      kubeletEndpoint:
        Port: 0
    nodeInfo:
      architecture: ""
      bootID: 433dba46-9a78-48d7-8a62-fd6f91344175
      containerRuntimeVersion: ""
      kernelVersion: ""
      kubeProxyVersion: ""
      kubeletVersion: ""
      machineID: ""
      operatingSystem: ""
      osImage: ""
      systemUUID: ""
policy:
  metadata:
    creationTimestamp: "2026-12-25T08:59:39Z"
    finalizers:
    - nodewright.nvidia.com/policy-in-use
    generation: 1
    name: canary
    resourceVersion: "222"
    uid: 618ca03b-06a1-4a23-abad-995bed3415e8
  spec:
    default:
      budget:
        count: 4
      strategy:
        fixed:
          batchThreshold: 100
          initialBatch: 4
          safetyLimit: 50
    resetBatchStateOnCompletion: true
