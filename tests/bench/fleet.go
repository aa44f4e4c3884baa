package main

import (
	"context"
	"crypto/sha256"
	"fmt"
	"strconv"

	"golang.org/x/sync/errgroup"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/uuid"
	"k8s.io/client-go/kubernetes"
)

const (
	poolLabel = "skyhook.example/pool"

	labelsPerNode = 40
	// imagesPerNode is the most that a kubelet reports by default.
	imagesPerNode = 50
	// settingsPerPod brings a stored workload pod to about 4 kB.
	settingsPerPod = 26
)

var kubeletConditions = []corev1.NodeCondition{
	{Type: corev1.NodeMemoryPressure, Status: corev1.ConditionFalse, Reason: "KubeletHasSufficientMemory", Message: "kubelet has sufficient memory available"},
	{Type: corev1.NodeDiskPressure, Status: corev1.ConditionFalse, Reason: "KubeletHasNoDiskPressure", Message: "kubelet has no disk pressure"},
	{Type: corev1.NodePIDPressure, Status: corev1.ConditionFalse, Reason: "KubeletHasSufficientPID", Message: "kubelet has sufficient PID available"},
	{Type: corev1.NodeReady, Status: corev1.ConditionTrue, Reason: "KubeletReady", Message: "kubelet is posting ready status"},
}

// populate creates the namespaces, the nodes and their workload pods.
func populate(ctx context.Context, cluster kubernetes.Interface, nodes, pods int) error {
	for _, name := range []string{operatorNamespace, workloadNamespace} {
		if _, err := cluster.CoreV1().Namespaces().Create(ctx, &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: name}}, metav1.CreateOptions{}); err != nil {
			return fmt.Errorf("creating namespace %s: %w", name, err)
		}
	}
	// No controller acts on it, but the garbage collector would take pods whose owner is missing.
	owner, err := cluster.AppsV1().ReplicaSets(workloadNamespace).Create(ctx, newReplicaSet(), metav1.CreateOptions{})
	if err != nil {
		return fmt.Errorf("creating the workload's ReplicaSet: %w", err)
	}
	return forNodes(ctx, 0, nodes, func(ctx context.Context, i int) error {
		err := addNode(ctx, cluster, i)
		for n := 0; n < pods && err == nil; n++ {
			_, err = cluster.CoreV1().Pods(workloadNamespace).Create(ctx, newWorkloadPod(owner, i, n), metav1.CreateOptions{})
		}
		return err
	})
}

// forNodes calls create for the nodes numbered from first up to end, a few at a time.
func forNodes(ctx context.Context, first, end int, create func(context.Context, int) error) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(8)
	for i := first; i < end; i++ {
		group.Go(func() error {
			if err := create(ctx, i); err != nil {
				return fmt.Errorf("creating node %s and what is on it: %w", nodeName(i), err)
			}
			return nil
		})
	}
	return group.Wait()
}

func addNode(ctx context.Context, cluster kubernetes.Interface, i int) error {
	_, err := cluster.CoreV1().Nodes().Create(ctx, newNode(i), metav1.CreateOptions{})
	return err
}

func newNode(i int) *corev1.Node {
	name := nodeName(i)
	labels := map[string]string{
		poolLabel: "gpu", corev1.LabelHostname: name, corev1.LabelOSStable: "linux", corev1.LabelArchStable: "amd64",
		corev1.LabelInstanceTypeStable: "gpu-8x.48xlarge", corev1.LabelTopologyRegion: "region-1", corev1.LabelTopologyZone: "region-1-" + strconv.Itoa(i%3),
	}
	for n := len(labels); n < labelsPerNode; n++ {
		labels[fmt.Sprintf("feature.node.kubernetes.io/cpu-cpuid.FEATURE%02d", n)] = "true"
	}
	size := corev1.ResourceList{
		corev1.ResourceCPU: resource.MustParse("192"), corev1.ResourceMemory: resource.MustParse("2Ti"), corev1.ResourcePods: resource.MustParse("110"),
		corev1.ResourceEphemeralStorage: resource.MustParse("3500Gi"), "hugepages-2Mi": resource.MustParse("0"), "nvidia.com/gpu": resource.MustParse("8"),
	}
	node := &corev1.Node{
		ObjectMeta: metav1.ObjectMeta{Name: name, Labels: labels, Annotations: map[string]string{
			"node.alpha.kubernetes.io/ttl": "0", "volumes.kubernetes.io/controller-managed-attach-detach": "true",
			"csi.volume.kubernetes.io/nodeid": fmt.Sprintf(`{"disk.skyhook.invalid":%q}`, name),
		}},
		Spec: corev1.NodeSpec{ProviderID: "bench:///" + name},
		Status: corev1.NodeStatus{
			Capacity: size, Allocatable: size,
			Addresses: []corev1.NodeAddress{{Type: corev1.NodeInternalIP, Address: "127.0.0.1"}, {Type: corev1.NodeHostName, Address: name}},
			NodeInfo: corev1.NodeSystemInfo{
				MachineID: string(uuid.NewUUID()), SystemUUID: string(uuid.NewUUID()), BootID: string(uuid.NewUUID()),
				KernelVersion: "6.8.0-60-generic", OSImage: "Ubuntu 24.04.2 LTS", OperatingSystem: "linux", Architecture: "amd64",
				ContainerRuntimeVersion: "containerd://2.0.5", KubeletVersion: "v1.34.3",
			},
		},
	}
	for _, c := range kubeletConditions {
		c.LastHeartbeatTime, c.LastTransitionTime = metav1.Now(), metav1.Now()
		node.Status.Conditions = append(node.Status.Conditions, c)
	}
	for n := range imagesPerNode {
		image := fmt.Sprintf("skyhook.invalid/platform/service-%02d", n)
		node.Status.Images = append(node.Status.Images, corev1.ContainerImage{
			Names: []string{fmt.Sprintf("%s@sha256:%x", image, sha256.Sum256([]byte(image))), image + ":v1.2.3"}, SizeBytes: 250 << 20,
		})
	}
	return node
}

func newReplicaSet() *appsv1.ReplicaSet {
	labels := map[string]string{"app": "trainer"}
	main := corev1.Container{Name: "main", Image: "skyhook.invalid/platform/service-00:v1.2.3"}
	for n := range settingsPerPod {
		main.Env = append(main.Env, corev1.EnvVar{Name: fmt.Sprintf("TRAINER_SETTING_%02d", n), Value: fmt.Sprintf("%x", sha256.Sum224([]byte{byte(n)}))[:16]})
	}
	return &appsv1.ReplicaSet{ObjectMeta: metav1.ObjectMeta{Name: "trainer"}, Spec: appsv1.ReplicaSetSpec{
		Selector: &metav1.LabelSelector{MatchLabels: labels},
		Template: corev1.PodTemplateSpec{
			ObjectMeta: metav1.ObjectMeta{Labels: labels},
			// With no grace period an evicted pod is gone at once, and needs no kubelet.
			Spec: corev1.PodSpec{Containers: []corev1.Container{main}, TerminationGracePeriodSeconds: new(int64(0))},
		},
	}}
}

func newWorkloadPod(owner *appsv1.ReplicaSet, node, n int) *corev1.Pod {
	template := owner.Spec.Template.DeepCopy()
	pod := &corev1.Pod{ObjectMeta: template.ObjectMeta, Spec: template.Spec}
	pod.Name, pod.Spec.NodeName = fmt.Sprintf("%s-%05d-%02d", owner.Name, node, n), nodeName(node)
	pod.OwnerReferences = []metav1.OwnerReference{*metav1.NewControllerRef(owner, appsv1.SchemeGroupVersion.WithKind("ReplicaSet"))}
	return pod
}
