# Needs Kubernetes 1.30 or later, and the metrics server for the autoscaler.
# Build the Dockerfile, push it to your registry, and name it in `image` below.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: winning-moves
  labels:
    app.kubernetes.io/name: winning-moves
spec:
  # No `replicas`: the autoscaler owns that number, and applying this file must not reset it.
  selector:
    matchLabels:
      app.kubernetes.io/name: winning-moves
  strategy:
    rollingUpdate:
      maxUnavailable: 0
      maxSurge: 1
  template:
    metadata:
      labels:
        app.kubernetes.io/name: winning-moves
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/port: "8080"
    spec:
      automountServiceAccountToken: false
      # Service links would add WINNING_MOVES_* variables of their own.
      enableServiceLinks: false
      # 5 s in `preStop`, up to 8 s to drain, and some to spare.
      terminationGracePeriodSeconds: 20
      securityContext:
        runAsNonRoot: true
        runAsUser: 65532
        runAsGroup: 65532
        seccompProfile:
          type: RuntimeDefault
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              app.kubernetes.io/name: winning-moves
      containers:
        - name: winning-moves
          image: winning-moves:0.1.0
          ports:
            - name: http
              containerPort: 8080
          resources:
            requests:
              cpu: "1"
              memory: 512Mi
            limits:
              # The service starts one search worker for each core of this limit.
              cpu: "2"
              memory: 512Mi
          readinessProbe:
            httpGet:
              path: /healthz
              port: http
            periodSeconds: 5
            timeoutSeconds: 2
          livenessProbe:
            httpGet:
              path: /healthz
              port: http
            periodSeconds: 10
            timeoutSeconds: 2
            failureThreshold: 6
          lifecycle:
            # Keep accepting until every proxy has heard that the pod is going.
            preStop:
              sleep:
                seconds: 5
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
---
apiVersion: v1
kind: Service
metadata:
  name: winning-moves
  labels:
    app.kubernetes.io/name: winning-moves
spec:
  selector:
    app.kubernetes.io/name: winning-moves
  ports:
    - name: http
      port: 80
      targetPort: http
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: winning-moves
  labels:
    app.kubernetes.io/name: winning-moves
spec:
  scaleTargetRef:
    apiVersion: apps/v1
    kind: Deployment
    name: winning-moves
  minReplicas: 2
  maxReplicas: 10
  metrics:
    - type: Resource
      resource:
        name: cpu
        target:
          type: Utilization
          averageUtilization: 70
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: winning-moves
  labels:
    app.kubernetes.io/name: winning-moves
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app.kubernetes.io/name: winning-moves
