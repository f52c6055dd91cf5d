# What the OpenAPI document says beyond the controllers' signatures. ApiDocumentTest holds it complete, and true to the schemas.

# By name, or by <operation>.<name>: the description and an example. Swagger UI sends the example, so an optional
# parameter gets one only by <operation>.<name>, where the request would be refused without it.
parameters:
  project: [The project's name in URLs., shop]
  env: [The environment's name., dev]
  getCheck.env: &staging [The environment's name., staging]
  reportCheck.env: *staging
  rerunCheck.env: *staging
  deploy.env: *staging
  promote.env: [The environment's name., prod]
  address: ['A resource''s name, or stack/unit for a Stack''s Unit.', storefront/web]
  allowEmpty: [Lets a partition be left without any documents.]
  added: ['What becomes of the roots that were added since, when the whole environment goes back.']
  allowUnproven: ['Why this may bring what the source has not run. It is recorded.']
  sourceObservedRevision: ["The source environment's observed revision. Default: the newest that proves its desired revision."]
  resume.partition: [Lifts only the holds of this partition.]
  allowSecrets: [Lets the output hold Secrets.]
  automatic: [Goes on to each further wave as soon as the one before is proven.]
  branch: ['A branch that health lists under damaged.', gitopsctr/desired/prod]
  acceptState.revision: ['Its revision, as health lists it.', 785083c89a8953c9b0ce576bb51da4c50efa9595]
  comment: [For the Change's record.]
  environment: [An environment's name., dev]
  file: [A file or folder of documents in the repository. It may be repeated.]
  promote.file:
    - A file or folder of documents in the repository. It may be repeated.
    - [deployment/promoted, deployment/environments/prod/stacks, deployment/environments/prod/units]
  from: [The desired revision to compare from.]
  promote.from: [The environment that has proven what is promoted., staging]
  id: [The Change's id., '2']
  cancelRun.id: &runId [The Run's id., 20260302-093000751-94c0]
  getRun.id: *runId
  getRunLog.id: *runId
  kind: [An authored kind., Stack]
  kubeContext: [Delivers directly to this context.]
  limit: [How many to list at most.]
  offset: [How many bytes to skip.]
  out: [An oci:// repository to push the render to.]
  overrideFreeze: ['For an admin: why this may pass a freeze. It is recorded.']
  app: ["An App's name.", basket]
  deploy.app: [An App whose newest Release that may come here is deployed. Repeatable., [basket]]
  deploy.release: ['A Release, such as web/17. Repeatable.']
  deploy.takeOver: [Whether an App may take over a Stack of its name.]
  rollback.app: ['An App to roll back, in place of to. Repeatable.', [basket]]
  rollback.release: ['The Release to restore: its number, or for several Apps such as web/17. Default: the one before.']
  release: ["A Release's number.", '2']
  preview.revision: ['The branch, tag or commit to preview.', main]
  getCheck.release: ['A Release that runs here, or has. Default: the running one.']
  getCheck.name: &check ["The check's name.", e2e]
  reportCheck.name: *check
  rerunCheck.name: *check
  rerunCheck.release: ['The Release that the caller means. 409 if another runs.']
  assumeLive: ['Whether the caller has seen that Release live, where nothing else shows it.']
  makeRelease.revision: ["A branch, tag or commit of the sources. Default: the default branch's head."]
  makeRelease.dryRun: ["Whether to show what the Release would hold, and make none."]
  image: ["An image of the App, as repository:tag. Repeatable. Default: what the newest Release has."]
  regenerate: ["Whether the values that a chart has generated for a Secret may be replaced."]
  partition: ['The partition to write, or to limit the request to.']
  producer: [Only what this Unit has produced.]
  reason: ['Why, for the record.', Errors at checkout]
  revision: [The candidate that the caller has read. 409 if it has changed since., 785083c89a8953c9b0ce576bb51da4c50efa9595]
  search: [Only those whose name holds this text.]
  selector: ['A family, such as stacks, stacktemplates or units.', units]
  set: ['A profile value to override, as name=value. It may be repeated.']
  sourceDesiredRevision: ["The source environment's desired revision. Default: its head."]
  sourceRevision: ['The commit, branch or tag from which files are read.']
  specificationRevision: ["The commit, branch or tag from which the documents are read. Default: the default branch's head."]
  stack: [Limits the request to this Stack.]
  state: [Only those in this state.]
  to: [The desired revision to compare to.]
  publish.to: [The repository and tag of the index., 'oci://registry.example.com/team/platform:1.0']
  rollback.to: [The earlier desired revision.]
  token: ['The lease''s token, as listed.', lease-9e4c58b2]
  type: [What the Run does., plan]
  uid: ['The resource''s metadata.uid, so that no later one of the same name is hit.', d1-136a399844de42df2b7339bc2640216b]
  unit: [A Unit's address., reports]
  wait: [How many seconds to wait for the Run's end.]
  wired: [Fills the bindings in from the profile.]

# By operation.
requests:
  apply: |
    apiVersion: gitopsctr.io/v1
    kind: Stack
    metadata: {name: hello}
    spec:
      template: service
      parameters: {path: services/hello, files: [web.yaml]}
  reportCheck: {release: '1', passed: true, url: 'https://ci.example.com/runs/81', summary: 214 tests passed}
  putReceipt:
    unitBlob: 31fcbe4a60d373f8cac9b146aa5a31ec5faa3ba2
    result:
      applied: {sourceRevision: 337d7879161ff75451e4801d6ff7315f3152947c}
      outputs: {url: 'https://reports.example.com'}
  certify: &stack |
    apiVersion: helm-expt.confighub.com/v1alpha1
    kind: Stack
    metadata: {name: foundation}
    spec:
      components:
        - {name: foundation, authored: platform/foundation.yaml}
  gate: |
    apiVersion: helm-expt.confighub.com/v1alpha1
    kind: Stack
    metadata:
      name: platform
    spec:
      description: What every cluster of the shop runs besides the shop itself.
      fullVerdict: platform/verdict.yaml
      components:
        - name: profile
          plane: hub
          authored: platform/profile.yaml
        - name: foundation
          plane: mgmt
          authored: platform/foundation.yaml
        - name: gateway
          plane: workload
          order: 1
          authored: platform/gateway.yaml
        - name: log-shipper
          plane: workload
          order: 2
          authored: platform/log-shipper.yaml
      bindings:
        pathBindings:
          - component: gateway
            unit: gateway
            field: domain
            resourceType: v1/ConfigMap
            resourceName: platform/gateway
            path: data.DOMAIN
            pathEscaped: data.DOMAIN
            upstream: spec.domain
        envBindings:
          - component: log-shipper
            unit: log-shipper
            field: region
            container: shipper
            envVar: REGION
  publish: *stack
  sandbox: *stack
  upload: *stack
  verdict: *stack
  planFleet: &fleet |
    apiVersion: helm-expt.confighub.com/v1alpha1
    kind: Fleet
    metadata: {name: kiosks}
    spec:
      clusters: [{name: kiosk}]
      placements: [{stack: platform, clusters: ["*"]}]
  bringFleetUp: *fleet
  rollFleetOut: &up |
    apiVersion: helm-expt.confighub.com/v1alpha1
    kind: Fleet
    metadata:
      name: stores
    spec:
      description: The platform in the lab and in every store.
      clusters:
        - name: lab
          labels: {phase: trial}
        - name: store-oslo
          labels: {phase: pilot}
        - name: store-lisbon
          labels: {phase: everywhere}
          values: {region: eu-south-2}
        - name: store-vienna
          labels: {phase: everywhere}
          values: {region: eu-central-1}
      placements:
        - stack: platform
          clusters: ["*"]
          waves: [trial, pilot, everywhere]
        - app: till
          authored: services/till/web.yaml
          clusters: [store-oslo, store-lisbon, store-vienna]
  stopFleetRollout: *up
  takeFleetDown: *up

# By <operation>-<status>, <schema>-<status> or <schema>.
replies:
  WriteResult:
    outcome: committed
    environment: dev
    ref: gitopsctr/desired/dev
    revision: fd62b223b0e17b0bff872ead0222e11c59d8e568
    resources:
    - {family: stack, name: hello, action: created}
    warnings: []
  DiffPage:
    summary: ['reports: image 2.0 to 2.1']
    resources:
    - family: unit
      name: reports
      action: updated
      highlights: [image 2.0 to 2.1]
      folded: false
      parts:
      - type: document
        title: Unit reports
        action: updated
        folded: false
        fields:
        - {path: spec.terraform.variables.image, before: '"registry.example.test/shop/reports:2.0@sha256:42e8a9c33a9e4c58b2d7e6f1a0c9b8d47e3f2a1b0c9d8e7f6a5b4c3d2e1f0a9b"',
          after: '"registry.example.test/shop/reports:2.1@sha256:7c1f0b6d3a9e4c58b2d7e6f1a0c9b8d47e3f2a1b0c9d8e7f6a5b4c3d2e1f0a9b"',
          noise: false}
        unified: "--- a/Unit reports\n+++ b/Unit reports\n@@ -17,14 +17,14 @@\n     variables:\n"
    offset: 0
    total: 1
  Change: &change
    releases: []
    commits: []
    id: '2'
    state: open
    operation: promote
    environment: prod
    subject: Promote 6 resources from staging to prod
    message: Release storefront 1.5, with more replicas for the sale
    submitter: demo-ci
    submitters:
    - {id: 'demo:demo-ci', name: demo-ci}
    createdAt: '2026-03-02T09:30:00Z'
    ref: gitopsctr/candidates/prod/2
    revision: 785083c89a8953c9b0ce576bb51da4c50efa9595
    baseRevision: fa53ca00c329ed87fd551b4296604e3613403b7a
    partitions: [shop]
    warnings: []
    findings: []
    findingsBlock: false
    approvals: []
    reviews: []
    blockedBy: ['It needs 1 approval, and has 0.']
    actions: [approve]
    unavailable: {withdraw: Only its submitter or an admin can withdraw a Change. A reviewer can reject it., refresh: 'This
        needs the role submitter:shop/prod/shop, which reviewer does not have. Ask an admin for it.'}
  ProjectInfo: &project {name: shop, hosted: true, url: 'https://stackgate.example.com/git/shop.git'}
  EnvironmentSummary: &environment
    name: staging
    desiredRef: gitopsctr/desired/staging
    desiredRevision: 6988400ba0128eb82b7091273a03462cdbaa2935
    observedRef: gitopsctr/observed/staging
    observedRevision: 23c22be764f8550db147dcdbc26f4ecdb6ad99f5
    changeGate: none
    allowedSources: [dev]
    counts: {stackTemplates: 2, stacks: 3, units: 4, waiting: 0, ready: 0, materialized: 2, clean: 2, failed: 0, drifted: 0}
  EnvironmentStatus:
    environment: dev
    desiredRevision: fd62b223b0e17b0bff872ead0222e11c59d8e568
    observedRevision: 1dd63a39c619a5f26e91c69b316771f75429adff
    counts: {stackTemplates: 2, stacks: 4, units: 6, waiting: 0, ready: 0, materialized: 3, clean: 3, failed: 0, drifted: 0}
    units:
    - address: checkout/web
      kind: KubernetesManifests
      partition: shop
      unitBlob: 31fcbe4a60d373f8cac9b146aa5a31ec5faa3ba2
      observation: N/A
      reconciliation: MATERIALIZED
      reason: It is rendered, for something else to deliver.
      waitsFor: []
  HistoryList:
    items:
    - &commit
      revision: fd62b223b0e17b0bff872ead0222e11c59d8e568
      parent: 67571bef14b2a889cae0f505241be77b14da2893
      time: '2026-03-02T09:30:00Z'
      author: admin
      subject: Apply Stack hello to dev
      operation: apply
      verified: true
      approvals: []
      trailers: {Source-Revision: 337d7879161ff75451e4801d6ff7315f3152947c, Operation: apply, Requested-By: 'local:admin'}
      resources:
      - {family: stack, name: hello, action: created}
      resourceCount: 1
      approvedBy: []
  Lineage:
    steps:
    - id: 0
      environment: dev
      unit: hello/web
      kind: KubernetesManifests
      commit: *commit
      sourceRevision: 337d7879161ff75451e4801d6ff7315f3152947c
      from: []
  RenderedFiles:
    unit: hello/web
    digest: sha256:cf0bf5467b4b7e2d47bfb704ab563b2bf8e4773d01ac7dd7acc67e83b8221efe
    files:
    - {path: web.yaml, content: "apiVersion: apps/v1\nkind: Deployment\nmetadata:\n  name: hello\n"}
  ResourceList:
    apiVersion: inspection.gitopsctr.io/v1
    kind: ResourceList
    metadata: {}
    items:
    - address: {family: unit, scope: environment, namespace: dev, qualifiedName: reports}
      provenance: {environment: dev, plane: desired, ref: gitopsctr/desired/dev, revision: fd62b223b0e17b0bff872ead0222e11c59d8e568,
        path: units/reports.yaml}
      document: &unit
        apiVersion: unit.gitopsctr.io/v1
        kind: Terraform
        metadata:
          name: reports
          uid: d1-136a399844de42df2b7339bc2640216b
          labels: {gitopsctr.io/partition: shop}
        spec:
          source: {path: infra/function, revision: 337d7879161ff75451e4801d6ff7315f3152947c, driverVersion: 2, inputHash: 'sha256:c53b2f172b84f59db21607a56a9f01cb2fbd8abe5996117a459376651b9e71fe'}
          terraform:
            variables: {environment: dev, memory: 128, image: 'registry.example.test/shop/reports:2.1@sha256:7c1f0b6d3a9e4c58b2d7e6f1a0c9b8d47e3f2a1b0c9d8e7f6a5b4c3d2e1f0a9b'}
            observeOutputs: [url]
  Run:
    id: 20260302-093000751-94c0
    environment: dev
    type: plan
    requestedBy: admin
    state: succeeded
    result: clean
    createdAt: '2026-03-02T09:30:00Z'
    endedAt: '2026-03-02T09:30:00Z'
    desiredRevision: fd62b223b0e17b0bff872ead0222e11c59d8e568
    progress: {done: 1, total: 1}
    units:
    - {address: hello/web, outcome: clean, reason: 'It is rendered, for something else to deliver.'}
    warnings: []
  Certification:
    name: platform
    certified: true
    objectCount: 7
    compositionDigest: sha256:e7ad4eee56575ee9ad9a26c0b81d0550392b006e07dd759df2799743974bcf86
    components:
    - &component {name: profile, plane: hub, form: authored, source: platform/profile.yaml, digest: 'sha256:61e0ff881a11d80b47152007e45b373645d5afbd3015c47a68454c50a901e6c9',
      objects: 1}
    checks:
    - id: conflicts
      status: pass
      summary: 7 objects in 4 components
      findings: []
    prerequisites:
    - group: ''
      kind: Namespace
      namespace: ''
      name: platform
      status: bundled
      consumers: [ServiceAccount platform/log-shipper of foundation]
  ArmedGate:
    name: platform
    passed: true
    compositionDigest: sha256:e7ad4eee56575ee9ad9a26c0b81d0550392b006e07dd759df2799743974bcf86
    recordedDigest: sha256:e7ad4eee56575ee9ad9a26c0b81d0550392b006e07dd759df2799743974bcf86
    reasons: []
    accepted: 1
    resolved: []
  SandboxResult:
    name: platform
    objectCount: 1
    components: [*component]
    hubObjects: []
    yaml: "apiVersion: v1\nkind: Namespace\nmetadata:\n  name: platform\n"
  Verdict:
    apiVersion: evidence.confighub.com/v1alpha1
    kind: CompositionVerdict
    metadata: {name: platform}
    spec:
      compositionDigest: sha256:e7ad4eee56575ee9ad9a26c0b81d0550392b006e07dd759df2799743974bcf86
      members:
      - {name: profile, plane: hub, digest: 'sha256:61e0ff881a11d80b47152007e45b373645d5afbd3015c47a68454c50a901e6c9'}
      checks:
      - name: closure
        status: findings
        findings: 1
        findingDetails: ['unprovided Secret platform log-store (env in log-shipper/log-shipper): supplied by the target,
            not the composition']
        findingRecords:
        - {rule: unprovided-env, severity: fail, component: log-shipper, object: DaemonSet platform/log-shipper, path: 'spec.template.spec.containers[0].env[1].valueFrom.secretKeyRef.name',
          missing: Secret platform/log-store, message: 'unprovided Secret platform log-store (env in log-shipper/log-shipper):
            supplied by the target, not the composition', remedy: 'Deliver the Secret platform/log-store too, or see that
            the cluster has it.'}
  FleetPlan:
    name: stores
    certified: true
    clusters:
    - name: lab
      real: false
      sandbox: true
      phase: trial
      findings: []
    components:
    - {name: foundation, stack: platform, plane: mgmt}
    deployments:
    - {component: foundation, stack: platform, cluster: lab, unit: platform/foundation, digest: 'sha256:a44cc588a15f7b7ed48674b9bf1c832eb87d2ccf89fc3e621a95f044b23bde5e'}
    warnings: []
  FleetResult:
    outcome: unchanged
    fleet: stores
    clusters:
    - outcome: unchanged
      environment: lab
      ref: gitopsctr/desired/lab
      revision: 6954373f40cb93ccc28e463da385e74cbe92347c
      resources: []
      warnings: []
    opened: []
    warnings: ['platform has waves, so it stays as it is on store-lisbon, store-oslo, store-vienna. A rollout
        takes the change there.']
  FleetStatus:
    fleets: [stores]
    blockingGates: 0
    unreleasedChanges: 0
    upgradesAvailable: 3
    outstandingRollouts: 1
    clusters:
    - {fleet: stores, name: lab, sandbox: true, gated: false, phase: trial}
    deployments:
    - {fleet: stores, cluster: lab, unit: platform/foundation, state: materialized, reason: 'It is rendered, for something
        else to deliver.', unreleased: false, behind: false}
    rollouts:
    - fleet: stores
      stack: platform
      outstanding: true
      automatic: false
      ended: {revision: 337d7879161ff75451e4801d6ff7315f3152947c, reason: The base has moved.}
      waves:
      - name: trial
        stage: proven
        clusters:
        - cluster: lab
          stage: proven
          reason: It has the base, and its evidence.
          units: []
    notTakenDown: []
    warnings: []
  getAllowedSigners-200: |
    stackgate@stackgate.invalid namespaces="git" ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIEjKKoO1frWK8U3q2F9yuIcxaDbOP3slAruLUMmOiRl9
  getRunLog-200: |
    Started plan in dev for admin.
    [hello/web] clean: It is rendered, for something else to deliver.
    Ended clean.
  getResource-200: *unit
  AppStatus: &app
    name: basket
    file: deployment/apps/basket.yaml
    newestRelease: '2'
    environments:
      dev: {release: '2', label: '1.1', state: proven, auto: true, promotedInto: false}
      staging: {release: '1', label: '1.0', state: proven, auto: false, promotedInto: true, ready: '2', readyLabel: '1.1'}
  Preview:
    revision: 785083c89a8953c9b0ce576bb51da4c50efa9595
    base: fa53ca00c329ed87fd551b4296604e3613403b7a
    valid: true
    headline: It loosens 1 control. Nothing that is deployed would change.
    faults: []
    knownFaults: []
    loosened: ['prod: the soak is shorter.']
    notes: []
    environments: []
  AuditList:
    items:
    - {time: '2030-01-31T12:00:00Z', type: stop, person: admin, environment: prod, resources: [], summary: Stop prod, reason: Errors at checkout, revision: 785083c89a8953c9b0ce576bb51da4c50efa9595, verified: true}
  Carried: {pullRequests: [{number: 7, title: More replicas, url: 'https://git.example.com/team/shop/pull/7'}], complete: true}
  CheckResult: {environment: staging, name: e2e, state: passed, summary: 214 tests passed, by: ci, time: '2030-01-31T12:00:00Z'}
  CheckHistory:
    environment: staging
    app: basket
    release: '2'
    running: true
    name: e2e
    kind: reported
    state: passed
    attempts:
    - {number: 1, release: '2', state: passed, by: ci, startedAt: '2030-01-31T12:00:00Z', summary: 214 tests passed, assumedLive: false, log: ''}
  AppList: {items: [*app]}
  ReleaseStatus: &release
    app: basket
    release: '2'
    label: '1.1'
    revision: 785083c89a8953c9b0ce576bb51da4c50efa9595
    subject: Keep a basket for 30 days
    images:
      - repository: registry.example.com/shop/basket
        tag: '1.1'
        digest: sha256:7c1f0b6d5a4e3f2a1b0c9d8e7f6a5b4c3d2e1f0a9b8c7d6e5f4a3b2c1d0e9f8a
    createdAt: '2026-03-02T09:30:00Z'
    createdBy: ci
    runsIn: [dev]
    provenIn: [dev]
    overtaken: false
    goesTo: [dev]
    awaitedIn: []
    environments:
      dev: {running: true, proven: true, rolledBack: false, arrivedAt: '2026-03-02T09:30:01Z', by: Auto-promotion, approvedBy: []}
  ReleaseList: {items: [*release]}
  ChangeList: {items: [*change]}
  ProjectList: {items: [*project]}
  EnvironmentList: {items: [*environment]}
  RunList:
    items:
    - {id: 20260302-093000751-94c0, type: plan, requestedBy: admin, state: succeeded, result: clean, createdAt: '2026-03-02T09:30:00Z',
      endedAt: '2026-03-02T09:30:00Z', progress: {done: 1, total: 1}}
  WriteResult-202: &proposed
    outcome: proposed
    environment: prod
    ref: gitopsctr/candidates/prod/2
    revision: 785083c89a8953c9b0ce576bb51da4c50efa9595
    change: '2'
    resources:
    - {family: unit, name: reports, action: updated}
    warnings: []
  FleetResult-202: {outcome: proposed, fleet: stores, clusters: [*proposed], opened: [], warnings: []}
  Run-202: {id: 20260302-093000751-94c0, environment: dev, type: plan, requestedBy: admin, state: queued, units: []}
  PublishResult:
    name: platform
    index: oci://registry.example.com/team/platform@sha256:5b1d0e3f2a9e4c58b2d7e6f1a0c9b8d47e3f2a1b0c9d8e7f6a5b4c3d2e1f0a9b
    digest: sha256:5b1d0e3f2a9e4c58b2d7e6f1a0c9b8d47e3f2a1b0c9d8e7f6a5b4c3d2e1f0a9b
    tag: '1.0'
    components: [*component]
    warnings: []
  ReceiptResult:
    outcome: committed
    environment: dev
    ref: gitopsctr/observed/dev
    revision: 1dd63a39c619a5f26e91c69b316771f75429adff
    warnings: []
  FinalizeResult: {outcome: committed, environment: dev, unit: reports, revision: 67571bef14b2a889cae0f505241be77b14da2893}
  UnitStatus:
    address: reports
    kind: Terraform
    partition: shop
    unitBlob: 31fcbe4a60d373f8cac9b146aa5a31ec5faa3ba2
    observation: STALE
    reconciliation: READY
    reason: It has changed since its last Receipt.
    waitsFor: []
  ControlStatus:
    environment: prod
    blockedBy: []
    soak: 30m
    autoPromotions:
    - {from: staging, files: [deployment/environments/prod/stacks], partition: shop}
  ProjectHealth: {status: UP, mirrorAgeSeconds: 4, problems: [], damaged: []}
  LeaseList:
    items:
    - {unit: reports, owner: stackgate-0f6c1d52, token: lease-9e4c58b2, here: true}
  listSchemas-200: {Stack: 'https://stackgate.example.com/schemas/Stack.json'}
  getSchema-200: {$schema: 'https://json-schema.org/draft/2020-12/schema', type: object, required: [apiVersion, kind]}
