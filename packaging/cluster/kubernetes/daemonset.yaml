# node-problem-detector, running the rocdoctor that is installed on each node. docs/monitoring.md
# has the commands that apply it.
apiVersion: v1
kind: ServiceAccount
metadata:
  name: rocdoctor
  namespace: kube-system
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: rocdoctor
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: system:node-problem-detector
subjects:
  - kind: ServiceAccount
    name: rocdoctor
    namespace: kube-system
---
apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: rocdoctor
  namespace: kube-system
spec:
  selector:
    matchLabels:
      app: rocdoctor
  template:
    metadata:
      labels:
        app: rocdoctor
    spec:
      serviceAccountName: rocdoctor
      # AMD's GPU Operator sets this label.
      nodeSelector:
        feature.node.kubernetes.io/amd-gpu: "true"
      # It must keep running on a node that was tainted for the fault it reported.
      tolerations:
        - operator: Exists
      # To tell whether a process that holds video memory is alive.
      hostPID: true
      containers:
        - name: node-problem-detector
          image: registry.k8s.io/node-problem-detector/node-problem-detector:v0.8.19
          command:
            - /node-problem-detector
            - --logtostderr
            - --config.custom-plugin-monitor=/config/plugin-monitor.json
          env:
            - name: NODE_NAME
              valueFrom:
                fieldRef:
                  fieldPath: spec.nodeName
          # Otherwise the device cgroup hides the GPUs and the kernel's log.
          securityContext:
            privileged: true
          resources:
            requests:
              cpu: 10m
              memory: 80Mi
            limits:
              memory: 160Mi
          volumeMounts:
            - name: host
              mountPath: /host
              readOnly: true
              mountPropagation: HostToContainer
            - name: config
              mountPath: /config
              readOnly: true
      volumes:
        - name: host
          hostPath:
            path: /
        - name: config
          configMap:
            name: rocdoctor
