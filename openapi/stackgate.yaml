components:
  examples:
    AppList:
      value:
        items:
        - environments:
            dev:
              auto: true
              label: '1.1'
              promotedInto: false
              release: '2'
              state: proven
            staging:
              auto: false
              label: '1.0'
              promotedInto: true
              ready: '2'
              readyLabel: '1.1'
              release: '1'
              state: proven
          file: deployment/apps/basket.yaml
          name: basket
          newestRelease: '2'
    AppStatus:
      value:
        environments:
          dev:
            auto: true
            label: '1.1'
            promotedInto: false
            release: '2'
            state: proven
          staging:
            auto: false
            label: '1.0'
            promotedInto: true
            ready: '2'
            readyLabel: '1.1'
            release: '1'
            state: proven
        file: deployment/apps/basket.yaml
        name: basket
        newestRelease: '2'
    ArmedGate:
      value:
        accepted: 1
        compositionDigest: sha256:e7ad4eee56575ee9ad9a26c0b81d0550392b006e07dd759df2799743974bcf86
        name: platform
        passed: true
        reasons: []
        recordedDigest: sha256:e7ad4eee56575ee9ad9a26c0b81d0550392b006e07dd759df2799743974bcf86
        resolved: []
    AuditList:
      value:
        items:
        - environment: prod
          person: admin
          reason: Errors at checkout
          resources: []
          revision: 785083c89a8953c9b0ce576bb51da4c50efa9595
          summary: Stop prod
          time: '2030-01-31T12:00:00Z'
          type: stop
          verified: true
    Carried:
      value:
        complete: true
        pullRequests:
        - number: 7
          title: More replicas
          url: https://git.example.com/team/shop/pull/7
    Certification:
      value:
        certified: true
        checks:
        - findings: []
          id: conflicts
          status: pass
          summary: 7 objects in 4 components
        components:
        - digest: sha256:61e0ff881a11d80b47152007e45b373645d5afbd3015c47a68454c50a901e6c9
          form: authored
          name: profile
          objects: 1
          plane: hub
          source: platform/profile.yaml
        compositionDigest: sha256:e7ad4eee56575ee9ad9a26c0b81d0550392b006e07dd759df2799743974bcf86
        name: platform
        objectCount: 7
        prerequisites:
        - consumers:
          - ServiceAccount platform/log-shipper of foundation
          group: ''
          kind: Namespace
          name: platform
          namespace: ''
          status: bundled
    Change:
      value:
        actions:
        - approve
        approvals: []
        baseRevision: fa53ca00c329ed87fd551b4296604e3613403b7a
        blockedBy:
        - It needs 1 approval, and has 0.
        commits: []
        createdAt: '2026-03-02T09:30:00Z'
        environment: prod
        findings: []
        findingsBlock: false
        id: '2'
        message: Release storefront 1.5, with more replicas for the sale
        operation: promote
        partitions:
        - shop
        ref: gitopsctr/candidates/prod/2
        releases: []
        reviews: []
        revision: 785083c89a8953c9b0ce576bb51da4c50efa9595
        state: open
        subject: Promote 6 resources from staging to prod
        submitter: demo-ci
        submitters:
        - id: demo:demo-ci
          name: demo-ci
        unavailable:
          refresh: This needs the role submitter:shop/prod/shop, which reviewer does
            not have. Ask an admin for it.
          withdraw: Only its submitter or an admin can withdraw a Change. A reviewer
            can reject it.
        warnings: []
    ChangeList:
      value:
        items:
        - actions:
          - approve
          approvals: []
          baseRevision: fa53ca00c329ed87fd551b4296604e3613403b7a
          blockedBy:
          - It needs 1 approval, and has 0.
          commits: []
          createdAt: '2026-03-02T09:30:00Z'
          environment: prod
          findings: []
          findingsBlock: false
          id: '2'
          message: Release storefront 1.5, with more replicas for the sale
          operation: promote
          partitions:
          - shop
          ref: gitopsctr/candidates/prod/2
          releases: []
          reviews: []
          revision: 785083c89a8953c9b0ce576bb51da4c50efa9595
          state: open
          subject: Promote 6 resources from staging to prod
          submitter: demo-ci
          submitters:
          - id: demo:demo-ci
            name: demo-ci
          unavailable:
            refresh: This needs the role submitter:shop/prod/shop, which reviewer
              does not have. Ask an admin for it.
            withdraw: Only its submitter or an admin can withdraw a Change. A reviewer
              can reject it.
          warnings: []
    CheckHistory:
      value:
        app: basket
        attempts:
        - assumedLive: false
          by: ci
          log: ''
          number: 1
          release: '2'
          startedAt: '2030-01-31T12:00:00Z'
          state: passed
          summary: 214 tests passed
        environment: staging
        kind: reported
        name: e2e
        release: '2'
        running: true
        state: passed
    CheckResult:
      value:
        by: ci
        environment: staging
        name: e2e
        state: passed
        summary: 214 tests passed
        time: '2030-01-31T12:00:00Z'
    ControlStatus:
      value:
        autoPromotions:
        - files:
          - deployment/environments/prod/stacks
          from: staging
          partition: shop
        blockedBy: []
        environment: prod
        soak: 30m
    DiffPage:
      value:
        offset: 0
        resources:
        - action: updated
          family: unit
          folded: false
          highlights:
          - image 2.0 to 2.1
          name: reports
          parts:
          - action: updated
            fields:
            - after: '"registry.example.test/shop/reports:2.1@sha256:7c1f0b6d3a9e4c58b2d7e6f1a0c9b8d47e3f2a1b0c9d8e7f6a5b4c3d2e1f0a9b"'
              before: '"registry.example.test/shop/reports:2.0@sha256:42e8a9c33a9e4c58b2d7e6f1a0c9b8d47e3f2a1b0c9d8e7f6a5b4c3d2e1f0a9b"'
              noise: false
              path: spec.terraform.variables.image
            folded: false
            title: Unit reports
            type: document
            unified: "--- a/Unit reports\n+++ b/Unit reports\n@@ -17,14 +17,14 @@\n\
              \     variables:\n"
        summary:
        - 'reports: image 2.0 to 2.1'
        total: 1
    EnvironmentList:
      value:
        items:
        - allowedSources:
          - dev
          changeGate: none
          counts:
            clean: 2
            drifted: 0
            failed: 0
            materialized: 2
            ready: 0
            stackTemplates: 2
            stacks: 3
            units: 4
            waiting: 0
          desiredRef: gitopsctr/desired/staging
          desiredRevision: 6988400ba0128eb82b7091273a03462cdbaa2935
          name: staging
          observedRef: gitopsctr/observed/staging
          observedRevision: 23c22be764f8550db147dcdbc26f4ecdb6ad99f5
    EnvironmentStatus:
      value:
        counts:
          clean: 3
          drifted: 0
          failed: 0
          materialized: 3
          ready: 0
          stackTemplates: 2
          stacks: 4
          units: 6
          waiting: 0
        desiredRevision: fd62b223b0e17b0bff872ead0222e11c59d8e568
        environment: dev
        observedRevision: 1dd63a39c619a5f26e91c69b316771f75429adff
        units:
        - address: checkout/web
          kind: KubernetesManifests
          observation: N/A
          partition: shop
          reason: It is rendered, for something else to deliver.
          reconciliation: MATERIALIZED
          unitBlob: 31fcbe4a60d373f8cac9b146aa5a31ec5faa3ba2
          waitsFor: []
    EnvironmentSummary:
      value:
        allowedSources:
        - dev
        changeGate: none
        counts:
          clean: 2
          drifted: 0
          failed: 0
          materialized: 2
          ready: 0
          stackTemplates: 2
          stacks: 3
          units: 4
          waiting: 0
        desiredRef: gitopsctr/desired/staging
        desiredRevision: 6988400ba0128eb82b7091273a03462cdbaa2935
        name: staging
        observedRef: gitopsctr/observed/staging
        observedRevision: 23c22be764f8550db147dcdbc26f4ecdb6ad99f5
    FinalizeResult:
      value:
        environment: dev
        outcome: committed
        revision: 67571bef14b2a889cae0f505241be77b14da2893
        unit: reports
    FleetPlan:
      value:
        certified: true
        clusters:
        - findings: []
          name: lab
          phase: trial
          real: false
          sandbox: true
        components:
        - name: foundation
          plane: mgmt
          stack: platform
        deployments:
        - cluster: lab
          component: foundation
          digest: sha256:a44cc588a15f7b7ed48674b9bf1c832eb87d2ccf89fc3e621a95f044b23bde5e
          stack: platform
          unit: platform/foundation
        name: stores
        warnings: []
    FleetResult:
      value:
        clusters:
        - environment: lab
          outcome: unchanged
          ref: gitopsctr/desired/lab
          resources: []
          revision: 6954373f40cb93ccc28e463da385e74cbe92347c
          warnings: []
        fleet: stores
        opened: []
        outcome: unchanged
        warnings:
        - platform has waves, so it stays as it is on store-lisbon, store-oslo, store-vienna.
          A rollout takes the change there.
    FleetResult-202:
      value:
        clusters:
        - change: '2'
          environment: prod
          outcome: proposed
          ref: gitopsctr/candidates/prod/2
          resources:
          - action: updated
            family: unit
            name: reports
          revision: 785083c89a8953c9b0ce576bb51da4c50efa9595
          warnings: []
        fleet: stores
        opened: []
        outcome: proposed
        warnings: []
    FleetStatus:
      value:
        blockingGates: 0
        clusters:
        - fleet: stores
          gated: false
          name: lab
          phase: trial
          sandbox: true
        deployments:
        - behind: false
          cluster: lab
          fleet: stores
          reason: It is rendered, for something else to deliver.
          state: materialized
          unit: platform/foundation
          unreleased: false
        fleets:
        - stores
        notTakenDown: []
        outstandingRollouts: 1
        rollouts:
        - automatic: false
          ended:
            reason: The base has moved.
            revision: 337d7879161ff75451e4801d6ff7315f3152947c
          fleet: stores
          outstanding: true
          stack: platform
          waves:
          - clusters:
            - cluster: lab
              reason: It has the base, and its evidence.
              stage: proven
              units: []
            name: trial
            stage: proven
        unreleasedChanges: 0
        upgradesAvailable: 3
        warnings: []
    HistoryList:
      value:
        items:
        - approvals: []
          approvedBy: []
          author: admin
          operation: apply
          parent: 67571bef14b2a889cae0f505241be77b14da2893
          resourceCount: 1
          resources:
          - action: created
            family: stack
            name: hello
          revision: fd62b223b0e17b0bff872ead0222e11c59d8e568
          subject: Apply Stack hello to dev
          time: '2026-03-02T09:30:00Z'
          trailers:
            Operation: apply
            Requested-By: local:admin
            Source-Revision: 337d7879161ff75451e4801d6ff7315f3152947c
          verified: true
    LeaseList:
      value:
        items:
        - here: true
          owner: stackgate-0f6c1d52
          token: lease-9e4c58b2
          unit: reports
    Lineage:
      value:
        steps:
        - commit:
            approvals: []
            approvedBy: []
            author: admin
            operation: apply
            parent: 67571bef14b2a889cae0f505241be77b14da2893
            resourceCount: 1
            resources:
            - action: created
              family: stack
              name: hello
            revision: fd62b223b0e17b0bff872ead0222e11c59d8e568
            subject: Apply Stack hello to dev
            time: '2026-03-02T09:30:00Z'
            trailers:
              Operation: apply
              Requested-By: local:admin
              Source-Revision: 337d7879161ff75451e4801d6ff7315f3152947c
            verified: true
          environment: dev
          from: []
          id: 0
          kind: KubernetesManifests
          sourceRevision: 337d7879161ff75451e4801d6ff7315f3152947c
          unit: hello/web
    Preview:
      value:
        base: fa53ca00c329ed87fd551b4296604e3613403b7a
        environments: []
        faults: []
        headline: It loosens 1 control. Nothing that is deployed would change.
        knownFaults: []
        loosened:
        - 'prod: the soak is shorter.'
        notes: []
        revision: 785083c89a8953c9b0ce576bb51da4c50efa9595
        valid: true
    ProjectHealth:
      value:
        damaged: []
        mirrorAgeSeconds: 4
        problems: []
        status: UP
    ProjectInfo:
      value:
        hosted: true
        name: shop
        url: https://stackgate.example.com/git/shop.git
    ProjectList:
      value:
        items:
        - hosted: true
          name: shop
          url: https://stackgate.example.com/git/shop.git
    PublishResult:
      value:
        components:
        - digest: sha256:61e0ff881a11d80b47152007e45b373645d5afbd3015c47a68454c50a901e6c9
          form: authored
          name: profile
          objects: 1
          plane: hub
          source: platform/profile.yaml
        digest: sha256:5b1d0e3f2a9e4c58b2d7e6f1a0c9b8d47e3f2a1b0c9d8e7f6a5b4c3d2e1f0a9b
        index: oci://registry.example.com/team/platform@sha256:5b1d0e3f2a9e4c58b2d7e6f1a0c9b8d47e3f2a1b0c9d8e7f6a5b4c3d2e1f0a9b
        name: platform
        tag: '1.0'
        warnings: []
    ReceiptResult:
      value:
        environment: dev
        outcome: committed
        ref: gitopsctr/observed/dev
        revision: 1dd63a39c619a5f26e91c69b316771f75429adff
        warnings: []
    ReleaseList:
      value:
        items:
        - app: basket
          awaitedIn: []
          createdAt: '2026-03-02T09:30:00Z'
          createdBy: ci
          environments:
            dev:
              approvedBy: []
              arrivedAt: '2026-03-02T09:30:01Z'
              by: Auto-promotion
              proven: true
              rolledBack: false
              running: true
          goesTo:
          - dev
          images:
          - digest: sha256:7c1f0b6d5a4e3f2a1b0c9d8e7f6a5b4c3d2e1f0a9b8c7d6e5f4a3b2c1d0e9f8a
            repository: registry.example.com/shop/basket
            tag: '1.1'
          label: '1.1'
          overtaken: false
          provenIn:
          - dev
          release: '2'
          revision: 785083c89a8953c9b0ce576bb51da4c50efa9595
          runsIn:
          - dev
          subject: Keep a basket for 30 days
    ReleaseStatus:
      value:
        app: basket
        awaitedIn: []
        createdAt: '2026-03-02T09:30:00Z'
        createdBy: ci
        environments:
          dev:
            approvedBy: []
            arrivedAt: '2026-03-02T09:30:01Z'
            by: Auto-promotion
            proven: true
            rolledBack: false
            running: true
        goesTo:
        - dev
        images:
        - digest: sha256:7c1f0b6d5a4e3f2a1b0c9d8e7f6a5b4c3d2e1f0a9b8c7d6e5f4a3b2c1d0e9f8a
          repository: registry.example.com/shop/basket
          tag: '1.1'
        label: '1.1'
        overtaken: false
        provenIn:
        - dev
        release: '2'
        revision: 785083c89a8953c9b0ce576bb51da4c50efa9595
        runsIn:
        - dev
        subject: Keep a basket for 30 days
    RenderedFiles:
      value:
        digest: sha256:cf0bf5467b4b7e2d47bfb704ab563b2bf8e4773d01ac7dd7acc67e83b8221efe
        files:
        - content: "apiVersion: apps/v1\nkind: Deployment\nmetadata:\n  name: hello\n"
          path: web.yaml
        unit: hello/web
    ResourceList:
      value:
        apiVersion: inspection.gitopsctr.io/v1
        items:
        - address:
            family: unit
            namespace: dev
            qualifiedName: reports
            scope: environment
          document:
            apiVersion: unit.gitopsctr.io/v1
            kind: Terraform
            metadata:
              labels:
                gitopsctr.io/partition: shop
              name: reports
              uid: d1-136a399844de42df2b7339bc2640216b
            spec:
              source:
                driverVersion: 2
                inputHash: sha256:c53b2f172b84f59db21607a56a9f01cb2fbd8abe5996117a459376651b9e71fe
                path: infra/function
                revision: 337d7879161ff75451e4801d6ff7315f3152947c
              terraform:
                observeOutputs:
                - url
                variables:
                  environment: dev
                  image: registry.example.test/shop/reports:2.1@sha256:7c1f0b6d3a9e4c58b2d7e6f1a0c9b8d47e3f2a1b0c9d8e7f6a5b4c3d2e1f0a9b
                  memory: 128
          provenance:
            environment: dev
            path: units/reports.yaml
            plane: desired
            ref: gitopsctr/desired/dev
            revision: fd62b223b0e17b0bff872ead0222e11c59d8e568
        kind: ResourceList
        metadata: {}
    Run:
      value:
        createdAt: '2026-03-02T09:30:00Z'
        desiredRevision: fd62b223b0e17b0bff872ead0222e11c59d8e568
        endedAt: '2026-03-02T09:30:00Z'
        environment: dev
        id: 20260302-093000751-94c0
        progress:
          done: 1
          total: 1
        requestedBy: admin
        result: clean
        state: succeeded
        type: plan
        units:
        - address: hello/web
          outcome: clean
          reason: It is rendered, for something else to deliver.
        warnings: []
    Run-202:
      value:
        environment: dev
        id: 20260302-093000751-94c0
        requestedBy: admin
        state: queued
        type: plan
        units: []
    RunList:
      value:
        items:
        - createdAt: '2026-03-02T09:30:00Z'
          endedAt: '2026-03-02T09:30:00Z'
          id: 20260302-093000751-94c0
          progress:
            done: 1
            total: 1
          requestedBy: admin
          result: clean
          state: succeeded
          type: plan
    SandboxResult:
      value:
        components:
        - digest: sha256:61e0ff881a11d80b47152007e45b373645d5afbd3015c47a68454c50a901e6c9
          form: authored
          name: profile
          objects: 1
          plane: hub
          source: platform/profile.yaml
        hubObjects: []
        name: platform
        objectCount: 1
        yaml: "apiVersion: v1\nkind: Namespace\nmetadata:\n  name: platform\n"
    UnitStatus:
      value:
        address: reports
        kind: Terraform
        observation: STALE
        partition: shop
        reason: It has changed since its last Receipt.
        reconciliation: READY
        unitBlob: 31fcbe4a60d373f8cac9b146aa5a31ec5faa3ba2
        waitsFor: []
    Verdict:
      value:
        apiVersion: evidence.confighub.com/v1alpha1
        kind: CompositionVerdict
        metadata:
          name: platform
        spec:
          checks:
          - findingDetails:
            - 'unprovided Secret platform log-store (env in log-shipper/log-shipper):
              supplied by the target, not the composition'
            findingRecords:
            - component: log-shipper
              message: 'unprovided Secret platform log-store (env in log-shipper/log-shipper):
                supplied by the target, not the composition'
              missing: Secret platform/log-store
              object: DaemonSet platform/log-shipper
              path: spec.template.spec.containers[0].env[1].valueFrom.secretKeyRef.name
              remedy: Deliver the Secret platform/log-store too, or see that the cluster
                has it.
              rule: unprovided-env
              severity: fail
            findings: 1
            name: closure
            status: findings
          compositionDigest: sha256:e7ad4eee56575ee9ad9a26c0b81d0550392b006e07dd759df2799743974bcf86
          members:
          - digest: sha256:61e0ff881a11d80b47152007e45b373645d5afbd3015c47a68454c50a901e6c9
            name: profile
            plane: hub
    WriteResult:
      value:
        environment: dev
        outcome: committed
        ref: gitopsctr/desired/dev
        resources:
        - action: created
          family: stack
          name: hello
        revision: fd62b223b0e17b0bff872ead0222e11c59d8e568
        warnings: []
    WriteResult-202:
      value:
        change: '2'
        environment: prod
        outcome: proposed
        ref: gitopsctr/candidates/prod/2
        resources:
        - action: updated
          family: unit
          name: reports
        revision: 785083c89a8953c9b0ce576bb51da4c50efa9595
        warnings: []
    apply:
      value: "apiVersion: gitopsctr.io/v1\nkind: Stack\nmetadata: {name: hello}\n\
        spec:\n  template: service\n  parameters: {path: services/hello, files: [web.yaml]}\n"
    bringFleetUp:
      value: "apiVersion: helm-expt.confighub.com/v1alpha1\nkind: Fleet\nmetadata:\
        \ {name: kiosks}\nspec:\n  clusters: [{name: kiosk}]\n  placements: [{stack:\
        \ platform, clusters: [\"*\"]}]\n"
    certify:
      value: "apiVersion: helm-expt.confighub.com/v1alpha1\nkind: Stack\nmetadata:\
        \ {name: foundation}\nspec:\n  components:\n    - {name: foundation, authored:\
        \ platform/foundation.yaml}\n"
    gate:
      value: "apiVersion: helm-expt.confighub.com/v1alpha1\nkind: Stack\nmetadata:\n\
        \  name: platform\nspec:\n  description: What every cluster of the shop runs\
        \ besides the shop itself.\n  fullVerdict: platform/verdict.yaml\n  components:\n\
        \    - name: profile\n      plane: hub\n      authored: platform/profile.yaml\n\
        \    - name: foundation\n      plane: mgmt\n      authored: platform/foundation.yaml\n\
        \    - name: gateway\n      plane: workload\n      order: 1\n      authored:\
        \ platform/gateway.yaml\n    - name: log-shipper\n      plane: workload\n\
        \      order: 2\n      authored: platform/log-shipper.yaml\n  bindings:\n\
        \    pathBindings:\n      - component: gateway\n        unit: gateway\n  \
        \      field: domain\n        resourceType: v1/ConfigMap\n        resourceName:\
        \ platform/gateway\n        path: data.DOMAIN\n        pathEscaped: data.DOMAIN\n\
        \        upstream: spec.domain\n    envBindings:\n      - component: log-shipper\n\
        \        unit: log-shipper\n        field: region\n        container: shipper\n\
        \        envVar: REGION\n"
    getAllowedSigners-200:
      value: 'stackgate@stackgate.invalid namespaces="git" ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIEjKKoO1frWK8U3q2F9yuIcxaDbOP3slAruLUMmOiRl9

        '
    getResource-200:
      value:
        apiVersion: unit.gitopsctr.io/v1
        kind: Terraform
        metadata:
          labels:
            gitopsctr.io/partition: shop
          name: reports
          uid: d1-136a399844de42df2b7339bc2640216b
        spec:
          source:
            driverVersion: 2
            inputHash: sha256:c53b2f172b84f59db21607a56a9f01cb2fbd8abe5996117a459376651b9e71fe
            path: infra/function
            revision: 337d7879161ff75451e4801d6ff7315f3152947c
          terraform:
            observeOutputs:
            - url
            variables:
              environment: dev
              image: registry.example.test/shop/reports:2.1@sha256:7c1f0b6d3a9e4c58b2d7e6f1a0c9b8d47e3f2a1b0c9d8e7f6a5b4c3d2e1f0a9b
              memory: 128
    getRunLog-200:
      value: 'Started plan in dev for admin.

        [hello/web] clean: It is rendered, for something else to deliver.

        Ended clean.

        '
    getSchema-200:
      value:
        $schema: https://json-schema.org/draft/2020-12/schema
        required:
        - apiVersion
        - kind
        type: object
    listSchemas-200:
      value:
        Stack: https://stackgate.example.com/schemas/Stack.json
    planFleet:
      value: "apiVersion: helm-expt.confighub.com/v1alpha1\nkind: Fleet\nmetadata:\
        \ {name: kiosks}\nspec:\n  clusters: [{name: kiosk}]\n  placements: [{stack:\
        \ platform, clusters: [\"*\"]}]\n"
    publish:
      value: "apiVersion: helm-expt.confighub.com/v1alpha1\nkind: Stack\nmetadata:\
        \ {name: foundation}\nspec:\n  components:\n    - {name: foundation, authored:\
        \ platform/foundation.yaml}\n"
    putReceipt:
      value:
        result:
          applied:
            sourceRevision: 337d7879161ff75451e4801d6ff7315f3152947c
          outputs:
            url: https://reports.example.com
        unitBlob: 31fcbe4a60d373f8cac9b146aa5a31ec5faa3ba2
    reportCheck:
      value:
        passed: true
        release: '1'
        summary: 214 tests passed
        url: https://ci.example.com/runs/81
    rollFleetOut:
      value: "apiVersion: helm-expt.confighub.com/v1alpha1\nkind: Fleet\nmetadata:\n\
        \  name: stores\nspec:\n  description: The platform in the lab and in every\
        \ store.\n  clusters:\n    - name: lab\n      labels: {phase: trial}\n   \
        \ - name: store-oslo\n      labels: {phase: pilot}\n    - name: store-lisbon\n\
        \      labels: {phase: everywhere}\n      values: {region: eu-south-2}\n \
        \   - name: store-vienna\n      labels: {phase: everywhere}\n      values:\
        \ {region: eu-central-1}\n  placements:\n    - stack: platform\n      clusters:\
        \ [\"*\"]\n      waves: [trial, pilot, everywhere]\n    - app: till\n    \
        \  authored: services/till/web.yaml\n      clusters: [store-oslo, store-lisbon,\
        \ store-vienna]\n"
    sandbox:
      value: "apiVersion: helm-expt.confighub.com/v1alpha1\nkind: Stack\nmetadata:\
        \ {name: foundation}\nspec:\n  components:\n    - {name: foundation, authored:\
        \ platform/foundation.yaml}\n"
    stopFleetRollout:
      value: "apiVersion: helm-expt.confighub.com/v1alpha1\nkind: Fleet\nmetadata:\n\
        \  name: stores\nspec:\n  description: The platform in the lab and in every\
        \ store.\n  clusters:\n    - name: lab\n      labels: {phase: trial}\n   \
        \ - name: store-oslo\n      labels: {phase: pilot}\n    - name: store-lisbon\n\
        \      labels: {phase: everywhere}\n      values: {region: eu-south-2}\n \
        \   - name: store-vienna\n      labels: {phase: everywhere}\n      values:\
        \ {region: eu-central-1}\n  placements:\n    - stack: platform\n      clusters:\
        \ [\"*\"]\n      waves: [trial, pilot, everywhere]\n    - app: till\n    \
        \  authored: services/till/web.yaml\n      clusters: [store-oslo, store-lisbon,\
        \ store-vienna]\n"
    takeFleetDown:
      value: "apiVersion: helm-expt.confighub.com/v1alpha1\nkind: Fleet\nmetadata:\n\
        \  name: stores\nspec:\n  description: The platform in the lab and in every\
        \ store.\n  clusters:\n    - name: lab\n      labels: {phase: trial}\n   \
        \ - name: store-oslo\n      labels: {phase: pilot}\n    - name: store-lisbon\n\
        \      labels: {phase: everywhere}\n      values: {region: eu-south-2}\n \
        \   - name: store-vienna\n      labels: {phase: everywhere}\n      values:\
        \ {region: eu-central-1}\n  placements:\n    - stack: platform\n      clusters:\
        \ [\"*\"]\n      waves: [trial, pilot, everywhere]\n    - app: till\n    \
        \  authored: services/till/web.yaml\n      clusters: [store-oslo, store-lisbon,\
        \ store-vienna]\n"
    upload:
      value: "apiVersion: helm-expt.confighub.com/v1alpha1\nkind: Stack\nmetadata:\
        \ {name: foundation}\nspec:\n  components:\n    - {name: foundation, authored:\
        \ platform/foundation.yaml}\n"
    verdict:
      value: "apiVersion: helm-expt.confighub.com/v1alpha1\nkind: Stack\nmetadata:\
        \ {name: foundation}\nspec:\n  components:\n    - {name: foundation, authored:\
        \ platform/foundation.yaml}\n"
  headers:
    Git-Blob:
      description: The id of the document's blob, which a runner reports as unitBlob.
        A list has none.
      schema:
        type: string
    Git-Revision:
      description: The candidate that is shown, which an approval names as its revision.
      schema:
        type: string
    Link:
      description: The next page, as <URL>; rel="next". The last page has none.
      schema:
        type: string
    Location:
      description: The URL of the Change or the Run.
      schema:
        type: string
    Stackgate-Mirror-Age:
      description: Seconds since the mirror was last known to match its remote. A
        hosted project has none.
      schema:
        type: string
  responses:
    OtherProblem:
      content:
        application/problem+json:
          example:
            code: internal
            detail: The service failed. The cause is in its log; please report it.
            errors:
            - column: null
              file: null
              line: null
              message: The service failed. The cause is in its log; please report
                it.
              pointer: null
            status: 500
            title: The service failed
            type: urn:stackgate:problem:internal
          schema:
            $ref: '#/components/schemas/Problem'
      description: Any other problem.
    Problem400:
      content:
        application/problem+json:
          example:
            code: bad-request
            detail: This route has no parameter 'dryrun'. Did you mean 'dryRun'?
            errors:
            - column: null
              file: null
              line: null
              message: This route has no parameter 'dryrun'. Did you mean 'dryRun'?
              pointer: null
            status: 400
            title: The request is malformed
            type: urn:stackgate:problem:bad-request
          schema:
            $ref: '#/components/schemas/Problem'
      description: 'A problem with one of these codes:

        - `bad-request`: The request is malformed

        - `unreadable`: A document cannot be read'
    Problem401:
      content:
        application/problem+json:
          example:
            code: unauthenticated
            detail: Send a token in the header Authorization.
            errors:
            - column: null
              file: null
              line: null
              message: Send a token in the header Authorization.
              pointer: null
            status: 401
            title: Authentication is required
            type: urn:stackgate:problem:unauthenticated
          schema:
            $ref: '#/components/schemas/Problem'
      description: 'A problem with one of these codes:

        - `unauthenticated`: Authentication is required'
    Problem403:
      content:
        application/problem+json:
          example:
            code: forbidden
            detail: This needs the role submitter in shop/prod.
            errors:
            - column: null
              file: null
              line: null
              message: This needs the role submitter in shop/prod.
              pointer: null
            status: 403
            title: This is not allowed
            type: urn:stackgate:problem:forbidden
          schema:
            $ref: '#/components/schemas/Problem'
      description: 'A problem with one of these codes:

        - `forbidden`: This is not allowed'
    Problem404:
      content:
        application/problem+json:
          example:
            code: not-found
            detail: There is no project 'shpo'. Did you mean 'shop'?
            errors:
            - column: null
              file: null
              line: null
              message: There is no project 'shpo'. Did you mean 'shop'?
              pointer: null
            status: 404
            title: Not found
            type: urn:stackgate:problem:not-found
          schema:
            $ref: '#/components/schemas/Problem'
      description: 'A problem with one of these codes:

        - `not-found`: Not found'
    Problem409:
      content:
        application/problem+json:
          example:
            code: head-moved
            detail: The desired branch has moved. Read it again.
            errors:
            - column: null
              file: null
              line: null
              message: The desired branch has moved. Read it again.
              pointer: null
            status: 409
            title: The revision is no longer the current one
            type: urn:stackgate:problem:head-moved
          schema:
            $ref: '#/components/schemas/Problem'
      description: 'A problem with one of these codes:

        - `conflict`: The request conflicts with the current state

        - `stale-uid`: The UID is not the live one

        - `head-moved`: The revision is no longer the current one

        - `stale-unit`: The report is not about the live Unit

        - `change-stale`: The Change has to be refreshed

        - `change-closed`: The Change has ended

        - `not-ready`: The source has not proven what is to be promoted

        - `unproven`: The source has not run what would be promoted

        - `would-regenerate`: A Secret''s generated value would be replaced

        - `leased`: A Unit is being reconciled

        - `frozen`: The environment is frozen or stopped

        - `damaged-state`: Stored state is damaged'
    Problem413:
      content:
        application/problem+json:
          example:
            code: too-large
            detail: The body is larger than the limit. Split the request.
            errors:
            - column: null
              file: null
              line: null
              message: The body is larger than the limit. Split the request.
              pointer: null
            status: 413
            title: The input is past a limit
            type: urn:stackgate:problem:too-large
          schema:
            $ref: '#/components/schemas/Problem'
      description: 'A problem with one of these codes:

        - `too-large`: The input is past a limit'
    Problem422:
      content:
        application/problem+json:
          example:
            code: invalid
            detail: 'stacks/web.yaml: There is no template ''servce''. Did you mean
              ''service''?'
            errors:
            - column: null
              file: stacks/web.yaml
              line: null
              message: There is no template 'servce'. Did you mean 'service'?
              pointer: null
            status: 422
            title: The input is invalid
            type: urn:stackgate:problem:invalid
          schema:
            $ref: '#/components/schemas/Problem'
      description: 'A problem with one of these codes:

        - `invalid`: The input is invalid

        - `promotion-required`: The environment takes only promotions

        - `not-certified`: The objects do not pass certification

        - `gate-refused`: The composition departs from its committed verdict'
    Problem502:
      content:
        application/problem+json:
          example:
            code: remote-failed
            detail: The remote cannot be read. Check that it is up.
            errors:
            - column: null
              file: null
              line: null
              message: The remote cannot be read. Check that it is up.
              pointer: null
            status: 502
            title: A remote cannot be reached
            type: urn:stackgate:problem:remote-failed
          schema:
            $ref: '#/components/schemas/Problem'
      description: 'A problem with one of these codes:

        - `remote-failed`: A remote cannot be reached

        - `remote-refused`: The Git remote refused the write

        - `outcome-unknown`: The outcome of the write is unknown

        - `program-failed`: A program failed'
      headers:
        Retry-After:
          description: Seconds to wait.
          schema:
            format: int32
            type: integer
    Problem503:
      content:
        application/problem+json:
          example:
            code: busy
            detail: Too many writes are waiting. Try again.
            errors:
            - column: null
              file: null
              line: null
              message: Too many writes are waiting. Try again.
              pointer: null
            status: 503
            title: The service is busy
            type: urn:stackgate:problem:busy
          schema:
            $ref: '#/components/schemas/Problem'
      description: 'A problem with one of these codes:

        - `program-missing`: A program is not installed

        - `storage-failed`: The data directory cannot be used

        - `busy`: The service is busy'
      headers:
        Retry-After:
          description: Seconds to wait.
          schema:
            format: int32
            type: integer
  schemas:
    AppInEnvironment:
      properties:
        auto:
          type: boolean
        change:
          type:
          - string
          - 'null'
        checks:
          items:
            $ref: '#/components/schemas/CheckResult'
          type: array
        hotfix:
          type:
          - string
          - 'null'
        label:
          type:
          - string
          - 'null'
        promotedInto:
          type: boolean
        ready:
          type:
          - string
          - 'null'
        readyLabel:
          type:
          - string
          - 'null'
        reason:
          type:
          - string
          - 'null'
        release:
          type:
          - string
          - 'null'
        state:
          enum:
          - absent
          - delivering
          - rendered
          - checking
          - failed
          - proven
          type: string
        waiting:
          type:
          - string
          - 'null'
      type: object
    AppList:
      properties:
        items:
          items:
            $ref: '#/components/schemas/AppStatus'
          type: array
        next:
          type:
          - string
          - 'null'
      type: object
    AppStatus:
      properties:
        environments:
          additionalProperties:
            $ref: '#/components/schemas/AppInEnvironment'
          type: object
        fault:
          type:
          - string
          - 'null'
        file:
          type:
          - string
          - 'null'
        name:
          type: string
        newestRelease:
          type:
          - string
          - 'null'
      type: object
    ArmedGate:
      properties:
        accepted:
          format: int32
          type: integer
        compositionDigest:
          type: string
        name:
          type: string
        passed:
          type: boolean
        reasons:
          items:
            $ref: '#/components/schemas/ArmedGateObjection'
          type: array
        recordedDigest:
          type: string
        resolved:
          items:
            type: string
          type: array
      type: object
    ArmedGateObjection:
      properties:
        check:
          type:
          - string
          - 'null'
        finding:
          anyOf:
          - $ref: '#/components/schemas/Finding'
          - type: 'null'
        message:
          type: string
        reason:
          type: string
      type: object
    AuditEvent:
      properties:
        change:
          type:
          - string
          - 'null'
        environment:
          type: string
        person:
          type: string
        reason:
          type:
          - string
          - 'null'
        resources:
          items:
            type: string
          type: array
        revision:
          type: string
        summary:
          type: string
        time:
          format: date-time
          type: string
        type:
          enum:
          - write
          - rollback
          - hotfix
          - take-over
          - override
          - propose
          - approve
          - reject
          - withdraw
          - land
          - bypass
          - stop
          - resume
          - recover
          type: string
        verified:
          type: boolean
      type: object
    AuditList:
      properties:
        items:
          items:
            $ref: '#/components/schemas/AuditEvent'
          type: array
        next:
          type:
          - string
          - 'null'
      type: object
    AutoPromotion:
      properties:
        files:
          items:
            type: string
          type: array
        from:
          type: string
        partition:
          type:
          - string
          - 'null'
      type: object
    AutoPromotionStatus:
      properties:
        change:
          type:
          - string
          - 'null'
        files:
          items:
            type: string
          type: array
        from:
          type: string
        partition:
          type:
          - string
          - 'null'
        promotedAt:
          format: date-time
          type:
          - string
          - 'null'
        sourceDesiredRevision:
          type:
          - string
          - 'null'
        waitsFor:
          type:
          - string
          - 'null'
      type: object
    Carried:
      properties:
        complete:
          type: boolean
        pullRequests:
          items:
            $ref: '#/components/schemas/Link'
          type: array
      type: object
    CarriedRelease:
      properties:
        app:
          type: string
        checks:
          items:
            $ref: '#/components/schemas/CheckResult'
          type: array
        commits:
          items:
            $ref: '#/components/schemas/SourceCommit'
          type: array
        images:
          items:
            $ref: '#/components/schemas/PinnedImage'
          type: array
        label:
          type: string
        provenIn:
          items:
            type: string
          type: array
        release:
          type: string
        replaces:
          type:
          - string
          - 'null'
        revision:
          type: string
      type: object
    Certification:
      properties:
        certified:
          type: boolean
        checks:
          items:
            $ref: '#/components/schemas/CertificationResult'
          type: array
        components:
          items:
            $ref: '#/components/schemas/SandboxSummary'
          type: array
        compositionDigest:
          type: string
        name:
          type: string
        objectCount:
          format: int32
          type: integer
        prerequisites:
          items:
            $ref: '#/components/schemas/Prerequisite'
          type: array
      type: object
    CertificationResult:
      properties:
        findings:
          items:
            $ref: '#/components/schemas/Finding'
          type: array
        id:
          type: string
        status:
          enum:
          - pass
          - warn
          - fail
          type: string
        summary:
          type: string
      type: object
    Change:
      properties:
        actions:
          items:
            enum:
            - approve
            - reject
            - withdraw
            - refresh
            type: string
          type: array
        allowUnproven:
          type:
          - string
          - 'null'
        approvals:
          items:
            $ref: '#/components/schemas/ChangeReview'
          type: array
        baseRevision:
          type: string
        blockedBy:
          items:
            type: string
          type: array
        commits:
          items:
            $ref: '#/components/schemas/SourceCommit'
          type: array
        createdAt:
          format: date-time
          type: string
        ending:
          anyOf:
          - $ref: '#/components/schemas/ChangeEnding'
          - type: 'null'
        environment:
          type: string
        findings:
          items:
            $ref: '#/components/schemas/Finding'
          type: array
        findingsBlock:
          type: boolean
        freezeOverride:
          anyOf:
          - $ref: '#/components/schemas/FreezeOverride'
          - type: 'null'
        id:
          type: string
        landedRevision:
          type:
          - string
          - 'null'
        message:
          type:
          - string
          - 'null'
        operation:
          type: string
        partitions:
          items:
            type: string
          type: array
        ref:
          type: string
        releases:
          items:
            $ref: '#/components/schemas/CarriedRelease'
          type: array
        remarks:
          items:
            $ref: '#/components/schemas/Intervention'
          type: array
        reviews:
          items:
            $ref: '#/components/schemas/ChangeReview'
          type: array
        revision:
          type: string
        state:
          enum:
          - open
          - stale
          - landed
          - rejected
          - withdrawn
          - bypassed
          type: string
        subject:
          type: string
        submitter:
          type: string
        submitters:
          items:
            $ref: '#/components/schemas/Person'
          type: array
        unavailable:
          additionalProperties:
            type: string
          type: object
        unproven:
          items:
            $ref: '#/components/schemas/Unproven'
          type: array
        warnings:
          items:
            type: string
          type: array
      type: object
    ChangeEnding:
      properties:
        by:
          $ref: '#/components/schemas/Person'
        comment:
          type:
          - string
          - 'null'
        overtakenBy:
          type:
          - string
          - 'null'
        revision:
          type:
          - string
          - 'null'
        state:
          enum:
          - open
          - stale
          - landed
          - rejected
          - withdrawn
          - bypassed
          type: string
        time:
          format: date-time
          type: string
      type: object
    ChangeList:
      properties:
        items:
          items:
            $ref: '#/components/schemas/Change'
          type: array
        next:
          type:
          - string
          - 'null'
      type: object
    ChangeReview:
      properties:
        comment:
          type:
          - string
          - 'null'
        groups:
          items:
            type: string
          type: array
        outdated:
          type: boolean
        reviewer:
          $ref: '#/components/schemas/Person'
        revision:
          type: string
        time:
          format: date-time
          type: string
        verdict:
          enum:
          - approved
          - rejected
          type: string
      type: object
    CheckHistory:
      properties:
        app:
          type: string
        attempts:
          items:
            $ref: '#/components/schemas/CheckHistoryAttempt'
          type: array
        environment:
          type: string
        kind:
          type: string
        name:
          type: string
        release:
          type: string
        running:
          type: boolean
        state:
          enum:
          - waiting
          - running
          - passed
          - failed
          - error
          - cut-off
          type: string
        unconfirmed:
          type:
          - string
          - 'null'
        waitsFor:
          type:
          - string
          - 'null'
      type: object
    CheckHistoryAttempt:
      properties:
        assumedLive:
          type: boolean
        by:
          type: string
        desiredRevision:
          type:
          - string
          - 'null'
        endedAt:
          format: date-time
          type:
          - string
          - 'null'
        log:
          type: string
        number:
          format: int32
          type: integer
        reaction:
          type:
          - string
          - 'null'
        release:
          type: string
        startedAt:
          format: date-time
          type: string
        state:
          enum:
          - waiting
          - running
          - passed
          - failed
          - error
          - cut-off
          type: string
        summary:
          type:
          - string
          - 'null'
        url:
          type:
          - string
          - 'null'
      type: object
    CheckReport:
      properties:
        assumeLive:
          type: boolean
        passed:
          type: boolean
        release:
          type: string
        summary:
          type:
          - string
          - 'null'
        url:
          type:
          - string
          - 'null'
      type: object
    CheckResult:
      properties:
        by:
          type:
          - string
          - 'null'
        environment:
          type: string
        name:
          type: string
        state:
          enum:
          - waiting
          - running
          - passed
          - failed
          - error
          - cut-off
          type: string
        summary:
          type:
          - string
          - 'null'
        time:
          format: date-time
          type:
          - string
          - 'null'
        url:
          type:
          - string
          - 'null'
      type: object
    ControlRecordHold:
      properties:
        partition:
          type:
          - string
          - 'null'
        rollback:
          $ref: '#/components/schemas/Intervention'
        roots:
          items:
            type: string
          type: array
        rules:
          items:
            $ref: '#/components/schemas/AutoPromotion'
          type: array
      type: object
    ControlStatus:
      properties:
        autoPromotions:
          items:
            $ref: '#/components/schemas/AutoPromotionStatus'
          type: array
        blockedBy:
          items:
            type: string
          type: array
        environment:
          type: string
        freeze:
          anyOf:
          - $ref: '#/components/schemas/FreezePeriod'
          - type: 'null'
        hold:
          anyOf:
          - $ref: '#/components/schemas/Intervention'
          - type: 'null'
        holds:
          items:
            $ref: '#/components/schemas/ControlRecordHold'
          type: array
        nextFreeze:
          anyOf:
          - $ref: '#/components/schemas/FreezePeriod'
          - type: 'null'
        soak:
          type:
          - string
          - 'null'
        stop:
          anyOf:
          - $ref: '#/components/schemas/Intervention'
          - type: 'null'
      type: object
    Counts:
      properties:
        clean:
          format: int32
          type: integer
        drifted:
          format: int32
          type: integer
        failed:
          format: int32
          type: integer
        materialized:
          format: int32
          type: integer
        ready:
          format: int32
          type: integer
        stackTemplates:
          format: int32
          type: integer
        stacks:
          format: int32
          type: integer
        units:
          format: int32
          type: integer
        waiting:
          format: int32
          type: integer
      type: object
    DamagedBranch:
      properties:
        branch:
          type: string
        cause:
          type: string
        revision:
          type: string
      type: object
    DiffPage:
      properties:
        offset:
          format: int32
          type: integer
        resources:
          items:
            $ref: '#/components/schemas/ResourceDiff'
          type: array
        summary:
          items:
            type: string
          type: array
        total:
          format: int32
          type: integer
      type: object
    EnvironmentList:
      properties:
        items:
          items:
            $ref: '#/components/schemas/EnvironmentSummary'
          type: array
      type: object
    EnvironmentPreview:
      properties:
        diff:
          $ref: '#/components/schemas/DiffPage'
        faults:
          items:
            $ref: '#/components/schemas/Fault'
          type: array
        findings:
          items:
            $ref: '#/components/schemas/Finding'
          type: array
        knownFaults:
          items:
            $ref: '#/components/schemas/Fault'
          type: array
        name:
          type: string
        warnings:
          items:
            type: string
          type: array
      type: object
    EnvironmentStatus:
      properties:
        counts:
          $ref: '#/components/schemas/Counts'
        desiredRevision:
          type:
          - string
          - 'null'
        environment:
          type: string
        next:
          type:
          - string
          - 'null'
        observedRevision:
          type:
          - string
          - 'null'
        units:
          items:
            $ref: '#/components/schemas/UnitStatus'
          type: array
      type: object
    EnvironmentSummary:
      properties:
        allowedSources:
          items:
            type: string
          type:
          - array
          - 'null'
        changeGate:
          type:
          - string
          - 'null'
        counts:
          anyOf:
          - $ref: '#/components/schemas/Counts'
          - type: 'null'
        desiredRef:
          type:
          - string
          - 'null'
        desiredRevision:
          type:
          - string
          - 'null'
        fault:
          type:
          - string
          - 'null'
        name:
          type: string
        observedRef:
          type:
          - string
          - 'null'
        observedRevision:
          type:
          - string
          - 'null'
      type: object
    Fault:
      properties:
        column:
          format: int32
          type:
          - integer
          - 'null'
        file:
          type:
          - string
          - 'null'
        line:
          format: int32
          type:
          - integer
          - 'null'
        message:
          type: string
        pointer:
          type:
          - string
          - 'null'
      type: object
    FinalizeResult:
      properties:
        environment:
          type: string
        outcome:
          enum:
          - committed
          - unchanged
          - dry-run
          - proposed
          type: string
        revision:
          type: string
        unit:
          type: string
      type: object
    Finding:
      properties:
        component:
          type:
          - string
          - 'null'
        message:
          type: string
        missing:
          type:
          - string
          - 'null'
        object:
          type:
          - string
          - 'null'
        path:
          type:
          - string
          - 'null'
        remedy:
          type: string
        rule:
          type: string
        severity:
          enum:
          - warn
          - fail
          type: string
      type: object
    FleetPlan:
      properties:
        certified:
          type: boolean
        clusters:
          items:
            $ref: '#/components/schemas/PlannedCluster'
          type: array
        components:
          items:
            $ref: '#/components/schemas/PlannedComponent'
          type: array
        deployments:
          items:
            $ref: '#/components/schemas/PlannedDeployment'
          type: array
        name:
          type: string
        warnings:
          items:
            type: string
          type: array
      type: object
    FleetResult:
      properties:
        clusters:
          items:
            $ref: '#/components/schemas/WriteResult'
          type: array
        fleet:
          type: string
        opened:
          items:
            type: string
          type: array
        outcome:
          enum:
          - committed
          - unchanged
          - dry-run
          - proposed
          type: string
        warnings:
          items:
            type: string
          type: array
      type: object
    FleetStatus:
      properties:
        blockingGates:
          format: int32
          type: integer
        clusters:
          items:
            $ref: '#/components/schemas/FleetStatusSite'
          type: array
        deployments:
          items:
            $ref: '#/components/schemas/FleetStatusCell'
          type: array
        fleets:
          items:
            type: string
          type: array
        notTakenDown:
          items:
            type: string
          type: array
        outstandingRollouts:
          format: int32
          type: integer
        rollouts:
          items:
            $ref: '#/components/schemas/Rollout'
          type: array
        unreleasedChanges:
          format: int32
          type: integer
        upgradesAvailable:
          format: int32
          type: integer
        warnings:
          items:
            type: string
          type: array
      type: object
    FleetStatusCell:
      properties:
        behind:
          type: boolean
        change:
          type:
          - string
          - 'null'
        cluster:
          type: string
        fleet:
          type: string
        reason:
          type: string
        state:
          enum:
          - absent
          - deleting
          - failed
          - unreleased
          - materialized
          - released
          type: string
        unit:
          type: string
        unreleased:
          type: boolean
      type: object
    FleetStatusSite:
      properties:
        fleet:
          type: string
        gated:
          type: boolean
        name:
          type: string
        phase:
          type:
          - string
          - 'null'
        sandbox:
          type: boolean
      type: object
    FreezeOverride:
      properties:
        by:
          $ref: '#/components/schemas/Person'
        frozenUntil:
          format: date-time
          type:
          - string
          - 'null'
        reason:
          type: string
        stoppedAt:
          format: date-time
          type:
          - string
          - 'null'
        time:
          format: date-time
          type: string
      type: object
    FreezePeriod:
      properties:
        reasons:
          items:
            type: string
          type: array
        since:
          format: date-time
          type: string
        timeZone:
          type: string
        until:
          format: date-time
          type:
          - string
          - 'null'
      type: object
    HistoryEntry:
      properties:
        approvals:
          items:
            $ref: '#/components/schemas/ChangeReview'
          type: array
        approvedBy:
          items:
            type: string
          type: array
        author:
          type: string
        change:
          type:
          - string
          - 'null'
        changeState:
          enum:
          - open
          - stale
          - landed
          - rejected
          - withdrawn
          - bypassed
          - null
          type:
          - string
          - 'null'
        message:
          type:
          - string
          - 'null'
        operation:
          type:
          - string
          - 'null'
        parent:
          type:
          - string
          - 'null'
        resourceCount:
          format: int32
          type: integer
        resources:
          items:
            $ref: '#/components/schemas/ResourceChange'
          type: array
        revision:
          type: string
        subject:
          type: string
        time:
          format: date-time
          type: string
        trailers:
          additionalProperties:
            type: string
          type: object
        unproven:
          items:
            $ref: '#/components/schemas/Unproven'
          type: array
        verified:
          type: boolean
      type: object
    HistoryList:
      properties:
        items:
          items:
            $ref: '#/components/schemas/HistoryEntry'
          type: array
        next:
          type:
          - string
          - 'null'
      type: object
    Intervention:
      properties:
        by:
          $ref: '#/components/schemas/Person'
        reason:
          type: string
        time:
          format: date-time
          type: string
      type: object
    ItemAddress:
      properties:
        family:
          enum:
          - project
          - environment
          - stacktemplate
          - stack
          - unit
          - promotion
          - receipt
          - artifact
          type: string
        namespace:
          type:
          - string
          - 'null'
        qualifiedName:
          type: string
        scope:
          type: string
      type: object
    Judgement:
      properties:
        findingDetails:
          items:
            type: string
          type: array
        findingRecords:
          items:
            $ref: '#/components/schemas/Finding'
          type: array
        findings:
          format: int32
          type: integer
        name:
          type: string
        notes:
          items:
            type: string
          type: array
        status:
          enum:
          - pass
          - findings
          - not-evaluated
          type: string
        warnings:
          items:
            $ref: '#/components/schemas/Finding'
          type: array
      type: object
    Lease:
      properties:
        here:
          type: boolean
        owner:
          type: string
        token:
          type: string
        unit:
          type: string
      type: object
    LeaseList:
      properties:
        items:
          items:
            $ref: '#/components/schemas/Lease'
          type: array
      type: object
    Lineage:
      properties:
        steps:
          items:
            $ref: '#/components/schemas/LineageStep'
          type: array
        unbroken:
          type: boolean
      type: object
    LineageLink:
      properties:
        step:
          format: int32
          type: integer
        via:
          enum:
          - evidence
          - import
          - promotion
          type: string
      type: object
    LineageProduct:
      properties:
        digest:
          type: string
        name:
          type: string
        uris:
          items:
            type: string
          type: array
      type: object
    LineageProof:
      properties:
        artifacts:
          items:
            $ref: '#/components/schemas/LineageProduct'
          type: array
        observedAt:
          type: string
        observedRevision:
          type: string
      type: object
    LineageStep:
      properties:
        checks:
          items:
            $ref: '#/components/schemas/CheckResult'
          type: array
        commit:
          $ref: '#/components/schemas/HistoryEntry'
        environment:
          type: string
        from:
          items:
            $ref: '#/components/schemas/LineageLink'
          type: array
        id:
          format: int32
          type: integer
        kind:
          type: string
        promotion:
          anyOf:
          - $ref: '#/components/schemas/PromotionSpec'
          - type: 'null'
        receipt:
          anyOf:
          - $ref: '#/components/schemas/LineageProof'
          - type: 'null'
        restoredBy:
          anyOf:
          - $ref: '#/components/schemas/HistoryEntry'
          - type: 'null'
        sourceRevision:
          type:
          - string
          - 'null'
        unit:
          type: string
        unproven:
          type:
          - string
          - 'null'
        verified:
          type: boolean
      type: object
    Link:
      properties:
        number:
          format: int32
          type: integer
        title:
          type: string
        url:
          type: string
      type: object
    Person:
      properties:
        id:
          type: string
        name:
          type: string
      type: object
    PinnedImage:
      properties:
        digest:
          type: string
        repository:
          type: string
        source:
          type:
          - string
          - 'null'
        sourceRevision:
          type:
          - string
          - 'null'
        tag:
          type: string
      type: object
    PlannedCluster:
      properties:
        findings:
          items:
            $ref: '#/components/schemas/Finding'
          type: array
        name:
          type: string
        phase:
          type:
          - string
          - 'null'
        real:
          type: boolean
        sandbox:
          type: boolean
      type: object
    PlannedComponent:
      properties:
        name:
          type: string
        plane:
          enum:
          - hub
          - mgmt
          - workload
          - null
          type:
          - string
          - 'null'
        stack:
          type: string
        team:
          type:
          - string
          - 'null'
      type: object
    PlannedDeployment:
      properties:
        cluster:
          type: string
        component:
          type: string
        digest:
          type: string
        stack:
          type: string
        unit:
          type: string
      type: object
    Prerequisite:
      properties:
        consumers:
          items:
            type: string
          type: array
        group:
          type: string
        kind:
          type: string
        name:
          type: string
        namespace:
          type: string
        remedy:
          type:
          - string
          - 'null'
        status:
          type: string
      type: object
    Preview:
      properties:
        base:
          type:
          - string
          - 'null'
        environments:
          items:
            $ref: '#/components/schemas/EnvironmentPreview'
          type: array
        faults:
          items:
            $ref: '#/components/schemas/Fault'
          type: array
        headline:
          type: string
        knownFaults:
          items:
            $ref: '#/components/schemas/Fault'
          type: array
        loosened:
          items:
            type: string
          type: array
        notes:
          items:
            type: string
          type: array
        revision:
          type: string
        valid:
          type: boolean
      type: object
    Problem:
      description: 'Every problem has type, title, status, code, detail and errors.
        Some codes add members: not-certified those of a Certification, or findings;
        gate-refused those of an ArmedGate; frozen opensAt; unproven unproven; and
        not-ready, during a soak, readyAt. A registry''s refusal names the image that
        it lacks, the registry that is down, or, like a Git host''s, retryAfterSeconds.'
      properties:
        accepted:
          format: int32
          type: integer
        certified:
          type: boolean
        checks:
          items:
            $ref: '#/components/schemas/CertificationResult'
          type: array
        code:
          type: string
        components:
          items:
            $ref: '#/components/schemas/SandboxSummary'
          type: array
        compositionDigest:
          type: string
        detail:
          type: string
        errors:
          items:
            $ref: '#/components/schemas/Fault'
          type: array
        findings:
          items:
            $ref: '#/components/schemas/Finding'
          type: array
        image:
          type: string
        name:
          type: string
        objectCount:
          format: int32
          type: integer
        opensAt:
          format: date-time
          type:
          - string
          - 'null'
        passed:
          type: boolean
        prerequisites:
          items:
            $ref: '#/components/schemas/Prerequisite'
          type: array
        readyAt:
          format: date-time
          type: string
        reasons:
          items:
            $ref: '#/components/schemas/ArmedGateObjection'
          type: array
        recordedDigest:
          type: string
        registry:
          type: string
        resolved:
          items:
            type: string
          type: array
        retryAfterSeconds:
          format: int64
          type: integer
        status:
          format: int32
          type: integer
        title:
          type: string
        type:
          type: string
        unproven:
          items:
            $ref: '#/components/schemas/Unproven'
          type: array
      type: object
    ProjectHealth:
      properties:
        damaged:
          items:
            $ref: '#/components/schemas/DamagedBranch'
          type: array
        mirrorAgeSeconds:
          format: int64
          type:
          - integer
          - 'null'
        problems:
          items:
            type: string
          type: array
        status:
          enum:
          - UP
          - UNKNOWN
          - DEGRADED
          - UNAVAILABLE
          type: string
      type: object
    ProjectInfo:
      properties:
        hosted:
          type: boolean
        name:
          type: string
        url:
          type: string
      type: object
    ProjectList:
      properties:
        items:
          items:
            $ref: '#/components/schemas/ProjectInfo'
          type: array
      type: object
    PromotionSource:
      properties:
        desiredRef:
          type: string
        desiredRevision:
          type: string
        environment:
          type: string
        observedRef:
          type: string
        observedRevision:
          type:
          - string
          - 'null'
      type: object
    PromotionSpec:
      properties:
        source:
          $ref: '#/components/schemas/PromotionSource'
        specificationRevision:
          type: string
      type: object
    PublishResult:
      properties:
        components:
          items:
            $ref: '#/components/schemas/SandboxSummary'
          type: array
        compositionDigest:
          type: string
        digest:
          type: string
        index:
          type: string
        name:
          type: string
        release:
          type: string
        tag:
          type: string
        warnings:
          items:
            type: string
          type: array
      type: object
    ReceiptReport:
      properties:
        artifacts:
          additionalProperties: {}
          type: object
        controller:
          additionalProperties: {}
          type: object
        result:
          additionalProperties: {}
          type: object
        unitBlob:
          type: string
      type: object
    ReceiptResult:
      properties:
        environment:
          type: string
        outcome:
          enum:
          - committed
          - unchanged
          - dry-run
          - proposed
          type: string
        ref:
          type: string
        reprojection:
          anyOf:
          - $ref: '#/components/schemas/WriteResult'
          - type: 'null'
        revision:
          type: string
        warnings:
          items:
            type: string
          type: array
      type: object
    ReleaseInEnvironment:
      properties:
        approvedBy:
          items:
            type: string
          type: array
        arrivedAt:
          format: date-time
          type: string
        by:
          type: string
        change:
          type:
          - string
          - 'null'
        checks:
          items:
            $ref: '#/components/schemas/CheckResult'
          type: array
        hotfix:
          type:
          - string
          - 'null'
        proven:
          type: boolean
        reason:
          type:
          - string
          - 'null'
        rolledBack:
          type: boolean
        running:
          type: boolean
      type: object
    ReleaseList:
      properties:
        items:
          items:
            $ref: '#/components/schemas/ReleaseStatus'
          type: array
        next:
          type:
          - string
          - 'null'
      type: object
    ReleaseStatus:
      properties:
        app:
          type: string
        awaitedIn:
          items:
            type: string
          type: array
        createdAt:
          format: date-time
          type: string
        createdBy:
          type: string
        environments:
          additionalProperties:
            $ref: '#/components/schemas/ReleaseInEnvironment'
          type: object
        goesTo:
          items:
            type: string
          type: array
        images:
          items:
            $ref: '#/components/schemas/PinnedImage'
          type: array
        label:
          type: string
        overtaken:
          type: boolean
        provenIn:
          items:
            type: string
          type: array
        release:
          type: string
        revision:
          type: string
        runsIn:
          items:
            type: string
          type: array
        subject:
          type: string
      type: object
    RenderedFile:
      properties:
        content:
          type: string
        path:
          type: string
      type: object
    RenderedFiles:
      properties:
        digest:
          type: string
        files:
          items:
            $ref: '#/components/schemas/RenderedFile'
          type: array
        unit:
          type: string
      type: object
    ResourceChange:
      properties:
        action:
          enum:
          - created
          - updated
          - deleting
          - removed
          - waiting
          type: string
        family:
          enum:
          - project
          - environment
          - stacktemplate
          - stack
          - unit
          - promotion
          - receipt
          - artifact
          type: string
        name:
          type: string
      type: object
    ResourceDiff:
      properties:
        action:
          enum:
          - created
          - updated
          - deleting
          - removed
          - waiting
          type: string
        family:
          enum:
          - project
          - environment
          - stacktemplate
          - stack
          - unit
          - promotion
          - receipt
          - artifact
          type: string
        folded:
          type: boolean
        highlights:
          items:
            type: string
          type: array
        name:
          type: string
        parts:
          items:
            $ref: '#/components/schemas/ResourceDiffPart'
          type: array
      type: object
    ResourceDiffField:
      properties:
        after:
          type:
          - string
          - 'null'
        before:
          type:
          - string
          - 'null'
        noise:
          type: boolean
        path:
          type: string
      type: object
    ResourceDiffPart:
      properties:
        action:
          enum:
          - created
          - updated
          - deleting
          - removed
          - waiting
          type: string
        fields:
          items:
            $ref: '#/components/schemas/ResourceDiffField'
          type: array
        folded:
          type: boolean
        title:
          type: string
        type:
          enum:
          - object
          - document
          - source
          type: string
        unified:
          type: string
      type: object
    ResourceList:
      properties:
        apiVersion:
          type: string
        items:
          items:
            $ref: '#/components/schemas/ResourceListItem'
          type: array
        kind:
          type: string
        metadata:
          additionalProperties:
            type: string
          type: object
      type: object
    ResourceListInspection:
      properties:
        authentication:
          enum:
          - CURRENT
          - STALE
          - ORPHAN
          type: string
      type: object
    ResourceListItem:
      properties:
        address:
          $ref: '#/components/schemas/ItemAddress'
        document: {}
        inspection:
          anyOf:
          - $ref: '#/components/schemas/ResourceListInspection'
          - type: 'null'
        provenance:
          $ref: '#/components/schemas/ResourceListProvenance'
      type: object
    ResourceListProvenance:
      properties:
        environment:
          type:
          - string
          - 'null'
        path:
          type: string
        plane:
          type: string
        ref:
          type: string
        revision:
          type:
          - string
          - 'null'
      type: object
    Rollout:
      properties:
        automatic:
          type: boolean
        ended:
          anyOf:
          - $ref: '#/components/schemas/RolloutEnding'
          - type: 'null'
        fleet:
          type: string
        outstanding:
          type: boolean
        revision:
          type:
          - string
          - 'null'
        stack:
          type: string
        startedBy:
          type:
          - string
          - 'null'
        waves:
          items:
            $ref: '#/components/schemas/RolloutWave'
          type: array
      type: object
    RolloutEnding:
      properties:
        reason:
          type: string
        revision:
          type:
          - string
          - 'null'
      type: object
    RolloutStep:
      properties:
        change:
          type:
          - string
          - 'null'
        cluster:
          type: string
        reason:
          type: string
        stage:
          enum:
          - failed
          - absent
          - behind
          - in-review
          - unproven
          - proven
          type: string
        units:
          items:
            type: string
          type: array
      type: object
    RolloutWave:
      properties:
        clusters:
          items:
            $ref: '#/components/schemas/RolloutStep'
          type: array
        name:
          type: string
        stage:
          enum:
          - failed
          - absent
          - behind
          - in-review
          - unproven
          - proven
          type: string
      type: object
    Run:
      properties:
        createdAt:
          format: date-time
          type: string
        desiredRevision:
          type:
          - string
          - 'null'
        endedAt:
          format: date-time
          type:
          - string
          - 'null'
        environment:
          type: string
        id:
          type: string
        partition:
          type:
          - string
          - 'null'
        progress:
          $ref: '#/components/schemas/RunProgress'
        reason:
          type:
          - string
          - 'null'
        requestedBy:
          type: string
        requestedUnits:
          items:
            type: string
          type: array
        result:
          enum:
          - clean
          - waiting
          - drifted
          - failed
          - cancelled
          - null
          type:
          - string
          - 'null'
        state:
          enum:
          - queued
          - running
          - succeeded
          - failed
          - cancelled
          type: string
        type:
          enum:
          - reconcile
          - plan
          - verify
          - converge
          type: string
        units:
          items:
            $ref: '#/components/schemas/UnitResult'
          type: array
        warnings:
          items:
            type: string
          type: array
      type: object
    RunList:
      properties:
        items:
          items:
            $ref: '#/components/schemas/RunSummary'
          type: array
      type: object
    RunProgress:
      properties:
        done:
          format: int32
          type: integer
        total:
          format: int32
          type: integer
      type: object
    RunSummary:
      properties:
        createdAt:
          format: date-time
          type: string
        endedAt:
          format: date-time
          type:
          - string
          - 'null'
        id:
          type: string
        partition:
          type:
          - string
          - 'null'
        progress:
          $ref: '#/components/schemas/RunProgress'
        reason:
          type:
          - string
          - 'null'
        requestedBy:
          type: string
        requestedUnits:
          items:
            type: string
          type: array
        result:
          enum:
          - clean
          - waiting
          - drifted
          - failed
          - cancelled
          - null
          type:
          - string
          - 'null'
        state:
          enum:
          - queued
          - running
          - succeeded
          - failed
          - cancelled
          type: string
        type:
          enum:
          - reconcile
          - plan
          - verify
          - converge
          type: string
      type: object
    SandboxResult:
      properties:
        components:
          description: Only without out.
          items:
            $ref: '#/components/schemas/SandboxSummary'
          type:
          - array
          - 'null'
        digest:
          description: Only with out.
          type:
          - string
          - 'null'
        hubObjects:
          items:
            type: string
          type: array
        indexDigest:
          description: 'Only with out: the digest that publishing the same stack gives.'
          type:
          - string
          - 'null'
        name:
          type: string
        objectCount:
          format: int32
          type: integer
        release:
          description: 'Only with out: oci://<repository>@<digest>.'
          type:
          - string
          - 'null'
        tag:
          description: Only with out.
          type:
          - string
          - 'null'
        yaml:
          description: 'Only without out: the objects, in the order of delivery.'
          type:
          - string
          - 'null'
      type: object
    SandboxSummary:
      properties:
        digest:
          type: string
        form:
          enum:
          - bundle
          - render
          - authored
          type: string
        name:
          type: string
        objects:
          format: int32
          type: integer
        order:
          format: int32
          type:
          - integer
          - 'null'
        plane:
          enum:
          - hub
          - mgmt
          - workload
          - null
          type:
          - string
          - 'null'
        source:
          type: string
      type: object
    SourceCommit:
      properties:
        author:
          type: string
        revision:
          type: string
        subject:
          type: string
      type: object
    StackManifestTitle:
      properties:
        name:
          type: string
      type: object
    UnitOutcome:
      properties:
        reason:
          type: string
        run:
          type: string
        time:
          format: date-time
          type: string
        type:
          enum:
          - failed
          - drifted
          - unverified
          - waiting
          type: string
        unitBlob:
          type: string
      type: object
    UnitResult:
      properties:
        address:
          type: string
        outcome:
          enum:
          - pending
          - running
          - reconciled
          - clean
          - planned
          - in-sync
          - unverifiable
          - deleted
          - waiting
          - drifted
          - failed
          - cancelled
          type: string
        reason:
          type: string
      type: object
    UnitStatus:
      properties:
        address:
          type: string
        kind:
          type:
          - string
          - 'null'
        lastOutcome:
          anyOf:
          - $ref: '#/components/schemas/UnitOutcome'
          - type: 'null'
        observation:
          enum:
          - CURRENT
          - STALE
          - MISSING
          - TAMPERED
          - N/A
          type: string
        partition:
          type:
          - string
          - 'null'
        reason:
          type: string
        reconciliation:
          enum:
          - WAIT
          - READY
          - MATERIALIZED
          - CLEAN
          type: string
        unitBlob:
          type:
          - string
          - 'null'
        waitsFor:
          items:
            type: string
          type: array
      type: object
    Unproven:
      properties:
        reason:
          type: string
        unit:
          type: string
      type: object
    Verdict:
      properties:
        apiVersion:
          type: string
        kind:
          type: string
        metadata:
          $ref: '#/components/schemas/StackManifestTitle'
        spec:
          $ref: '#/components/schemas/VerdictJudged'
      type: object
    VerdictJudged:
      properties:
        checks:
          items:
            $ref: '#/components/schemas/Judgement'
          type: array
        compositionDigest:
          type: string
        members:
          items:
            $ref: '#/components/schemas/VerdictPin'
          type: array
      type: object
    VerdictPin:
      properties:
        digest:
          type: string
        name:
          type: string
        plane:
          enum:
          - hub
          - mgmt
          - workload
          - null
          type:
          - string
          - 'null'
      type: object
    WriteResult:
      properties:
        change:
          type:
          - string
          - 'null'
        commits:
          items:
            $ref: '#/components/schemas/SourceCommit'
          type:
          - array
          - 'null'
        diff:
          anyOf:
          - $ref: '#/components/schemas/DiffPage'
          - type: 'null'
        environment:
          type: string
        findings:
          items:
            $ref: '#/components/schemas/Finding'
          type:
          - array
          - 'null'
        outcome:
          enum:
          - committed
          - unchanged
          - dry-run
          - proposed
          type: string
        ref:
          type: string
        releases:
          items:
            $ref: '#/components/schemas/CarriedRelease'
          type:
          - array
          - 'null'
        resources:
          items:
            $ref: '#/components/schemas/ResourceChange'
          type: array
        revision:
          type:
          - string
          - 'null'
        unproven:
          items:
            $ref: '#/components/schemas/Unproven'
          type:
          - array
          - 'null'
        warnings:
          items:
            type: string
          type: array
      type: object
  securitySchemes:
    token:
      scheme: bearer
      type: http
info:
  description: Authored documents in over HTTP, desired state out in Git.
  title: Stackgate
  version: '1'
openapi: 3.1.0
paths:
  /api/v1/allowed-signers:
    get:
      operationId: getAllowedSigners
      responses:
        '200':
          content:
            text/plain:
              examples:
                example:
                  $ref: '#/components/examples/getAllowedSigners-200'
              schema:
                type: string
          description: Done.
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '422':
          $ref: '#/components/responses/Problem422'
        '502':
          $ref: '#/components/responses/Problem502'
        '503':
          $ref: '#/components/responses/Problem503'
        default:
          $ref: '#/components/responses/OtherProblem'
      security:
      - token: []
      summary: Get the keys that sign the service's commits, as Git's allowed-signers
        file
      tags:
      - Projects
  /api/v1/projects:
    get:
      operationId: listProjects
      responses:
        '200':
          content:
            application/json:
              examples:
                example:
                  $ref: '#/components/examples/ProjectList'
              schema:
                $ref: '#/components/schemas/ProjectList'
            application/yaml:
              schema:
                $ref: '#/components/schemas/ProjectList'
            text/plain:
              schema:
                type: string
          description: Done.
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '422':
          $ref: '#/components/responses/Problem422'
        '502':
          $ref: '#/components/responses/Problem502'
        '503':
          $ref: '#/components/responses/Problem503'
        default:
          $ref: '#/components/responses/OtherProblem'
      security:
      - token: []
      summary: List the projects that the caller may read
      tags:
      - Projects
  /api/v1/projects/{project}:
    get:
      operationId: getProject
      parameters:
      - description: The project's name in URLs.
        example: shop
        in: path
        name: project
        required: true
        schema:
          type: string
      responses:
        '200':
          content:
            application/json:
              examples:
                example:
                  $ref: '#/components/examples/ProjectInfo'
              schema:
                $ref: '#/components/schemas/ProjectInfo'
            application/yaml:
              schema:
                $ref: '#/components/schemas/ProjectInfo'
          description: Done.
          headers:
            Stackgate-Mirror-Age:
              $ref: '#/components/headers/Stackgate-Mirror-Age'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '422':
          $ref: '#/components/responses/Problem422'
        '502':
          $ref: '#/components/responses/Problem502'
        '503':
          $ref: '#/components/responses/Problem503'
        default:
          $ref: '#/components/responses/OtherProblem'
      security:
      - token: []
      summary: Get a project
      tags:
      - Projects
    put:
      operationId: putProject
      parameters:
      - description: The project's name in URLs.
        example: shop
        in: path
        name: project
        required: true
        schema:
          type: string
      responses:
        '200':
          content:
            application/json:
              examples:
                example:
                  $ref: '#/components/examples/ProjectInfo'
              schema:
                $ref: '#/components/schemas/ProjectInfo'
            application/yaml:
              schema:
                $ref: '#/components/schemas/ProjectInfo'
          description: Done.
        '201':
          content:
            application/json:
              examples:
                example:
                  $ref: '#/components/examples/ProjectInfo'
              schema:
                $ref: '#/components/schemas/ProjectInfo'
            application/yaml:
              schema:
                $ref: '#/components/schemas/ProjectInfo'
          description: Created.
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '422':
          $ref: '#/components/responses/Problem422'
        '502':
          $ref: '#/components/responses/Problem502'
        '503':
          $ref: '#/components/responses/Problem503'
        default:
          $ref: '#/components/responses/OtherProblem'
      security:
      - token: []
      summary: Create an empty hosted project
      tags:
      - Projects
  /api/v1/projects/{project}/accept-state:
    post:
      operationId: acceptState
      parameters:
      - description: The project's name in URLs.
        example: shop
        in: path
        name: project
        required: true
        schema:
          type: string
      - description: A branch that health lists under damaged.
        example: gitopsctr/desired/prod
        in: query
        name: branch
        required: true
        schema:
          type: string
      - description: Its revision, as health lists it.
        example: 785083c89a8953c9b0ce576bb51da4c50efa9595
        in: query
        name: revision
        required: true
        schema:
          type: string
      - description: Why, for the record.
        example: Errors at checkout
        in: query
        name: reason
        required: true
        schema:
          maxLength: 10000
          minLength: 0
          type: string
      responses:
        '200':
          content:
            application/json:
              examples:
                example:
                  $ref: '#/components/examples/ProjectHealth'
              schema:
                $ref: '#/components/schemas/ProjectHealth'
            application/yaml:
              schema:
                $ref: '#/components/schemas/ProjectHealth'
          description: Done.
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '422':
          $ref: '#/components/responses/Problem422'
        '502':
          $ref: '#/components/responses/Problem502'
        '503':
          $ref: '#/components/responses/Problem503'
        default:
          $ref: '#/components/responses/OtherProblem'
      security:
      - token: []
      summary: As an admin, accept a branch that has lost commits or lacks a known
        signature as it is
      tags:
      - Projects
  /api/v1/projects/{project}/apps:
    get:
      operationId: listApps
      parameters:
      - description: The project's name in URLs.
        example: shop
        in: path
        name: project
        required: true
        schema:
          type: string
      - description: Only those whose name holds this text.
        in: query
        name: search
        required: false
        schema:
          type:
          - string
          - 'null'
      - description: Items on a page.
        in: query
        name: limit
        required: false
        schema:
          default: 100
          description: Items on a page.
          format: int32
          maximum: 10000
          minimum: 1
          type:
          - integer
          - 'null'
      - description: Where the page starts, from the Link header of the page before.
        in: query
        name: after
        required: false
        schema:
          description: Where the page starts, from the Link header of the page before.
          type:
          - string
          - 'null'
      responses:
        '200':
          content:
            application/json:
              examples:
                example:
                  $ref: '#/components/examples/AppList'
              schema:
                $ref: '#/components/schemas/AppList'
            application/yaml:
              schema:
                $ref: '#/components/schemas/AppList'
            text/plain:
              schema:
                type: string
          description: Done.
          headers:
            Link:
              $ref: '#/components/headers/Link'
            Stackgate-Mirror-Age:
              $ref: '#/components/headers/Stackgate-Mirror-Age'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '422':
          $ref: '#/components/responses/Problem422'
        '502':
          $ref: '#/components/responses/Problem502'
        '503':
          $ref: '#/components/responses/Problem503'
        default:
          $ref: '#/components/responses/OtherProblem'
      security:
      - token: []
      summary: List the Apps, with what runs in each environment and what is ready
        to move
      tags:
      - Apps
  /api/v1/projects/{project}/apps/{app}:
    get:
      operationId: getApp
      parameters:
      - description: The project's name in URLs.
        example: shop
        in: path
        name: project
        required: true
        schema:
          type: string
      - description: An App's name.
        example: basket
        in: path
        name: app
        required: true
        schema:
          type: string
      responses:
        '200':
          content:
            application/json:
              examples:
                example:
                  $ref: '#/components/examples/AppStatus'
              schema:
                $ref: '#/components/schemas/AppStatus'
            application/yaml:
              schema:
                $ref: '#/components/schemas/AppStatus'
            text/plain:
              schema:
                type: string
          description: Done.
          headers:
            Stackgate-Mirror-Age:
              $ref: '#/components/headers/Stackgate-Mirror-Age'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '422':
          $ref: '#/components/responses/Problem422'
        '502':
          $ref: '#/components/responses/Problem502'
        '503':
          $ref: '#/components/responses/Problem503'
        default:
          $ref: '#/components/responses/OtherProblem'
      security:
      - token: []
      summary: Get an App
      tags:
      - Apps
  /api/v1/projects/{project}/apps/{app}/releases:
    get:
      operationId: listReleases
      parameters:
      - description: The project's name in URLs.
        example: shop
        in: path
        name: project
        required: true
        schema:
          type: string
      - description: An App's name.
        example: basket
        in: path
        name: app
        required: true
        schema:
          type: string
      - description: Items on a page.
        in: query
        name: limit
        required: false
        schema:
          default: 100
          description: Items on a page.
          format: int32
          maximum: 10000
          minimum: 1
          type:
          - integer
          - 'null'
      - description: Where the page starts, from the Link header of the page before.
        in: query
        name: after
        required: false
        schema:
          description: Where the page starts, from the Link header of the page before.
          type:
          - string
          - 'null'
      responses:
        '200':
          content:
            application/json:
              examples:
                example:
                  $ref: '#/components/examples/ReleaseList'
              schema:
                $ref: '#/components/schemas/ReleaseList'
            application/yaml:
              schema:
                $ref: '#/components/schemas/ReleaseList'
            text/plain:
              schema:
                type: string
          description: Done.
          headers:
            Link:
              $ref: '#/components/headers/Link'
            Stackgate-Mirror-Age:
              $ref: '#/components/headers/Stackgate-Mirror-Age'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '422':
          $ref: '#/components/responses/Problem422'
        '502':
          $ref: '#/components/responses/Problem502'
        '503':
          $ref: '#/components/responses/Problem503'
        default:
          $ref: '#/components/responses/OtherProblem'
      security:
      - token: []
      summary: List an App's Releases, newest first
      tags:
      - Apps
    post:
      operationId: makeRelease
      parameters:
      - description: The project's name in URLs.
        example: shop
        in: path
        name: project
        required: true
        schema:
          type: string
      - description: An App's name.
        example: basket
        in: path
        name: app
        required: true
        schema:
          type: string
      - description: 'A branch, tag or commit of the sources. Default: the default
          branch''s head.'
        in: query
        name: revision
        required: false
        schema:
          type:
          - string
          - 'null'
      - description: 'An image of the App, as repository:tag. Repeatable. Default:
          what the newest Release has.'
        in: query
        name: image
        required: false
        schema:
          items:
            type: string
          type: array
      - description: Whether to show what the Release would hold, and make none.
        in: query
        name: dryRun
        required: false
        schema:
          default: false
          type: boolean
      responses:
        '200':
          content:
            application/json:
              examples:
                example:
                  $ref: '#/components/examples/ReleaseStatus'
              schema:
                $ref: '#/components/schemas/ReleaseStatus'
            application/yaml:
              schema:
                $ref: '#/components/schemas/ReleaseStatus'
            text/plain:
              schema:
                type: string
          description: Done.
        '201':
          content:
            application/json:
              examples:
                example:
                  $ref: '#/components/examples/ReleaseStatus'
              schema:
                $ref: '#/components/schemas/ReleaseStatus'
            application/yaml:
              schema:
                $ref: '#/components/schemas/ReleaseStatus'
            text/plain:
              schema:
                type: string
          description: Created.
          headers:
            Location:
              $ref: '#/components/headers/Location'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '422':
          $ref: '#/components/responses/Problem422'
        '502':
          $ref: '#/components/responses/Problem502'
        '503':
          $ref: '#/components/responses/Problem503'
        default:
          $ref: '#/components/responses/OtherProblem'
      security:
      - token: []
      summary: Make a Release of a commit and of images, unless the same one exists
      tags:
      - Apps
  /api/v1/projects/{project}/apps/{app}/releases/{release}:
    get:
      operationId: getRelease
      parameters:
      - description: The project's name in URLs.
        example: shop
        in: path
        name: project
        required: true
        schema:
          type: string
      - description: An App's name.
        example: basket
        in: path
        name: app
        required: true
        schema:
          type: string
      - description: A Release's number.
        example: '2'
        in: path
        name: release
        required: true
        schema:
          type: string
      responses:
        '200':
          content:
            application/json:
              examples:
                example:
                  $ref: '#/components/examples/ReleaseStatus'
              schema:
                $ref: '#/components/schemas/ReleaseStatus'
            application/yaml:
              schema:
                $ref: '#/components/schemas/ReleaseStatus'
            text/plain:
              schema:
                type: string
          description: Done.
          headers:
            Stackgate-Mirror-Age:
              $ref: '#/components/headers/Stackgate-Mirror-Age'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '422':
          $ref: '#/components/responses/Problem422'
        '502':
          $ref: '#/components/responses/Problem502'
        '503':
          $ref: '#/components/responses/Problem503'
        default:
          $ref: '#/components/responses/OtherProblem'
      security:
      - token: []
      summary: Get a Release, with where it runs, where it is proven, and who approved
        it
      tags:
      - Apps
  /api/v1/projects/{project}/audit:
    get:
      operationId: listAuditEvents
      parameters:
      - description: The project's name in URLs.
        example: shop
        in: path
        name: project
        required: true
        schema:
          type: string
      - description: The first day or time that counts, such as 2030-01-01.
        in: query
        name: since
        required: false
        schema:
          description: The first day or time that counts, such as 2030-01-01.
          type:
          - string
          - 'null'
      - description: The last day that counts, or the first time that does not.
        in: query
        name: until
        required: false
        schema:
          description: The last day that counts, or the first time that does not.
          type:
          - string
          - 'null'
      - description: A person's name or id.
        in: query
        name: person
        required: false
        schema:
          description: A person's name or id.
          type:
          - string
          - 'null'
      - description: Only in this environment.
        in: query
        name: environment
        required: false
        schema:
          description: Only in this environment.
          type:
          - string
          - 'null'
      - description: Only what concerns this App.
        in: query
        name: app
        required: false
        schema:
          description: Only what concerns this App.
          type:
          - string
          - 'null'
      - description: Only what concerns this Stack or direct Unit.
        in: query
        name: stack
        required: false
        schema:
          description: Only what concerns this Stack or direct Unit.
          type:
          - string
          - 'null'
      - description: Such as approve, stop or hotfix. Repeatable.
        in: query
        name: type
        required: false
        schema:
          description: Such as approve, stop or hotfix. Repeatable.
          items:
            description: Such as approve, stop or hotfix. Repeatable.
            type: string
          type:
          - array
          - 'null'
      - description: Items on a page.
        in: query
        name: limit
        required: false
        schema:
          default: 100
          description: Items on a page.
          format: int32
          maximum: 10000
          minimum: 1
          type:
          - integer
          - 'null'
      - description: Where the page starts, from the Link header of the page before.
        in: query
        name: after
        required: false
        schema:
          description: Where the page starts, from the Link header of the page before.
          type:
          - string
          - 'null'
      responses:
        '200':
          content:
            application/json:
              examples:
                example:
                  $ref: '#/components/examples/AuditList'
              schema:
                $ref: '#/components/schemas/AuditList'
            application/yaml:
              schema:
                $ref: '#/components/schemas/AuditList'
            text/plain:
              schema:
                type: string
          description: Done.
          headers:
            Link:
              $ref: '#/components/headers/Link'
            Stackgate-Mirror-Age:
              $ref: '#/components/headers/Stackgate-Mirror-Age'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '422':
          $ref: '#/components/responses/Problem422'
        '502':
          $ref: '#/components/responses/Problem502'
        '503':
          $ref: '#/components/responses/Problem503'
        default:
          $ref: '#/components/responses/OtherProblem'
      security:
      - token: []
      summary: 'List who did what, newest first. With Accept: text/csv it is CSV'
      tags:
      - Reviewing
  /api/v1/projects/{project}/changes:
    get:
      operationId: listChanges
      parameters:
      - description: The project's name in URLs.
        example: shop
        in: path
        name: project
        required: true
        schema:
          type: string
      - description: Only those in this state.
        in: query
        name: state
        required: false
        schema:
          items:
            enum:
            - open
            - stale
            - landed
            - rejected
            - withdrawn
            - bypassed
            type: string
          type:
          - array
          - 'null'
      - description: An environment's name.
        in: query
        name: environment
        required: false
        schema:
          type:
          - string
          - 'null'
      - description: Items on a page.
        in: query
        name: limit
        required: false
        schema:
          default: 100
          description: Items on a page.
          format: int32
          maximum: 10000
          minimum: 1
          type:
          - integer
          - 'null'
      - description: Where the page starts, from the Link header of the page before.
        in: query
        name: after
        required: false
        schema:
          description: Where the page starts, from the Link header of the page before.
          type:
          - string
          - 'null'
      responses:
        '200':
          content:
            application/json:
              examples:
                example:
                  $ref: '#/components/examples/ChangeList'
              schema:
                $ref: '#/components/schemas/ChangeList'
            application/yaml:
              schema:
                $ref: '#/components/schemas/ChangeList'
            text/plain:
              schema:
                type: string
          description: Done.
          headers:
            Link:
              $ref: '#/components/headers/Link'
            Stackgate-Mirror-Age:
              $ref: '#/components/headers/Stackgate-Mirror-Age'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '422':
          $ref: '#/components/responses/Problem422'
        '502':
          $ref: '#/components/responses/Problem502'
        '503':
          $ref: '#/components/responses/Problem503'
        default:
          $ref: '#/components/responses/OtherProblem'
      security:
      - token: []
      summary: List Changes, newest first
      tags:
      - Reviewing
  /api/v1/projects/{project}/changes/{id}:
    get:
      operationId: getChange
      parameters:
      - description: The project's name in URLs.
        example: shop
        in: path
        name: project
        required: true
        schema:
          type: string
      - description: The Change's id.
        example: '2'
        in: path
        name: id
        required: true
        schema:
          type: string
      responses:
        '200':
          content:
            application/json:
              examples:
                example:
                  $ref: '#/components/examples/Change'
              schema:
                $ref: '#/components/schemas/Change'
            application/yaml:
              schema:
                $ref: '#/components/schemas/Change'
            text/plain:
              schema:
                type: string
          description: Done.
          headers:
            Stackgate-Mirror-Age:
              $ref: '#/components/headers/Stackgate-Mirror-Age'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '422':
          $ref: '#/components/responses/Problem422'
        '502':
          $ref: '#/components/responses/Problem502'
        '503':
          $ref: '#/components/responses/Problem503'
        default:
          $ref: '#/components/responses/OtherProblem'
      security:
      - token: []
      summary: Get a Change, with what blocks it and what the caller may do
      tags:
      - Reviewing
  /api/v1/projects/{project}/changes/{id}/approve:
    post:
      operationId: approveChange
      parameters:
      - description: The project's name in URLs.
        example: shop
        in: path
        name: project
        required: true
        schema:
          type: string
      - description: The Change's id.
        example: '2'
        in: path
        name: id
        required: true
        schema:
          type: string
      - description: The candidate that the caller has read. 409 if it has changed
          since.
        example: 785083c89a8953c9b0ce576bb51da4c50efa9595
        in: query
        name: revision
        required: true
        schema:
          type: string
      - description: For the Change's record.
        in: query
        name: comment
        required: false
        schema:
          maxLength: 10000
          minLength: 0
          type:
          - string
          - 'null'
      - description: 'For an admin: why this may pass a freeze. It is recorded.'
        in: query
        name: overrideFreeze
        required: false
        schema:
          maxLength: 10000
          minLength: 0
          type:
          - string
          - 'null'
      responses:
        '200':
          content:
            application/json:
              examples:
                example:
                  $ref: '#/components/examples/Change'
              schema:
                $ref: '#/components/schemas/Change'
            application/yaml:
              schema:
                $ref: '#/components/schemas/Change'
            text/plain:
              schema:
                type: string
          description: Done.
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '422':
          $ref: '#/components/responses/Problem422'
        '502':
          $ref: '#/components/responses/Problem502'
        '503':
          $ref: '#/components/responses/Problem503'
        default:
          $ref: '#/components/responses/OtherProblem'
      security:
      - token: []
      summary: Approve the candidate that the reviewer has seen; the last approval
        lands it
      tags:
      - Reviewing
  /api/v1/projects/{project}/changes/{id}/diff:
    get:
      operationId: getChangeDiff
      parameters:
      - description: The project's name in URLs.
        example: shop
        in: path
        name: project
        required: true
        schema:
          type: string
      - description: The Change's id.
        example: '2'
        in: path
        name: id
        required: true
        schema:
          type: string
      - description: The candidate that the caller has read. 409 if it has changed
          since.
        in: query
        name: revision
        required: false
        schema:
          type:
          - string
          - 'null'
      - description: Resources on a page.
        in: query
        name: limit
        required: false
        schema:
          default: 100
          description: Resources on a page.
          format: int32
          maximum: 10000
          minimum: 1
          type:
          - integer
          - 'null'
      - description: Resources to skip.
        in: query
        name: offset
        required: false
        schema:
          default: 0
          description: Resources to skip.
          format: int32
          minimum: 0
          type:
          - integer
          - 'null'
      responses:
        '200':
          content:
            application/json:
              examples:
                example:
                  $ref: '#/components/examples/DiffPage'
              schema:
                $ref: '#/components/schemas/DiffPage'
            application/yaml:
              schema:
                $ref: '#/components/schemas/DiffPage'
            text/plain:
              schema:
                type: string
          description: Done.
          headers:
            Git-Revision:
              $ref: '#/components/headers/Git-Revision'
            Link:
              $ref: '#/components/headers/Link'
            Stackgate-Mirror-Age:
              $ref: '#/components/headers/Stackgate-Mirror-Age'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '422':
          $ref: '#/components/responses/Problem422'
        '502':
          $ref: '#/components/responses/Problem502'
        '503':
          $ref: '#/components/responses/Problem503'
        default:
          $ref: '#/components/responses/OtherProblem'
      security:
      - token: []
      summary: Get exactly what a Change changes
      tags:
      - Reviewing
  /api/v1/projects/{project}/changes/{id}/override-freeze:
    post:
      operationId: overrideFreezeForChange
      parameters:
      - description: The project's name in URLs.
        example: shop
        in: path
        name: project
        required: true
        schema:
          type: string
      - description: The Change's id.
        example: '2'
        in: path
        name: id
        required: true
        schema:
          type: string
      - description: The candidate that the caller has read. 409 if it has changed
          since.
        example: 785083c89a8953c9b0ce576bb51da4c50efa9595
        in: query
        name: revision
        required: true
        schema:
          type: string
      - description: Why, for the record.
        example: Errors at checkout
        in: query
        name: reason
        required: true
        schema:
          maxLength: 10000
          minLength: 0
          type: string
      responses:
        '200':
          content:
            application/json:
              examples:
                example:
                  $ref: '#/components/examples/Change'
              schema:
                $ref: '#/components/schemas/Change'
            application/yaml:
              schema:
                $ref: '#/components/schemas/Change'
            text/plain:
              schema:
                type: string
          description: Done.
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '422':
          $ref: '#/components/responses/Problem422'
        '502':
          $ref: '#/components/responses/Problem502'
        '503':
          $ref: '#/components/responses/Problem503'
        default:
          $ref: '#/components/responses/OtherProblem'
      security:
      - token: []
      summary: As an admin, let a Change land in the freeze or the stop that is in
        force
      tags:
      - Reviewing
  /api/v1/projects/{project}/changes/{id}/pull-requests:
    get:
      operationId: listPullRequests
      parameters:
      - description: The project's name in URLs.
        example: shop
        in: path
        name: project
        required: true
        schema:
          type: string
      - description: The Change's id.
        example: '2'
        in: path
        name: id
        required: true
        schema:
          type: string
      responses:
        '200':
          content:
            application/json:
              examples:
                example:
                  $ref: '#/components/examples/Carried'
              schema:
                $ref: '#/components/schemas/Carried'
            application/yaml:
              schema:
                $ref: '#/components/schemas/Carried'
          description: Done.
          headers:
            Stackgate-Mirror-Age:
              $ref: '#/components/headers/Stackgate-Mirror-Age'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '422':
          $ref: '#/components/responses/Problem422'
        '502':
          $ref: '#/components/responses/Problem502'
        '503':
          $ref: '#/components/responses/Problem503'
        default:
          $ref: '#/components/responses/OtherProblem'
      security:
      - token: []
      summary: List the pull requests that a Change carries, as the Git host tells
        them
      tags:
      - Reviewing
  /api/v1/projects/{project}/changes/{id}/refresh:
    post:
      operationId: refreshChange
      parameters:
      - description: The project's name in URLs.
        example: shop
        in: path
        name: project
        required: true
        schema:
          type: string
      - description: The Change's id.
        example: '2'
        in: path
        name: id
        required: true
        schema:
          type: string
      responses:
        '200':
          content:
            application/json:
              examples:
                example:
                  $ref: '#/components/examples/Change'
              schema:
                $ref: '#/components/schemas/Change'
            application/yaml:
              schema:
                $ref: '#/components/schemas/Change'
            text/plain:
              schema:
                type: string
          description: Done.
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '422':
          $ref: '#/components/responses/Problem422'
        '502':
          $ref: '#/components/responses/Problem502'
        '503':
          $ref: '#/components/responses/Problem503'
        default:
          $ref: '#/components/responses/OtherProblem'
      security:
      - token: []
      summary: Work a Change's request out again on the current state
      tags:
      - Reviewing
  /api/v1/projects/{project}/changes/{id}/reject:
    post:
      operationId: rejectChange
      parameters:
      - description: The project's name in URLs.
        example: shop
        in: path
        name: project
        required: true
        schema:
          type: string
      - description: The Change's id.
        example: '2'
        in: path
        name: id
        required: true
        schema:
          type: string
      - description: The candidate that the caller has read. 409 if it has changed
          since.
        in: query
        name: revision
        required: false
        schema:
          type:
          - string
          - 'null'
      - description: For the Change's record.
        in: query
        name: comment
        required: false
        schema:
          maxLength: 10000
          minLength: 0
          type:
          - string
          - 'null'
      responses:
        '200':
          content:
            application/json:
              examples:
                example:
                  $ref: '#/components/examples/Change'
              schema:
                $ref: '#/components/schemas/Change'
            application/yaml:
              schema:
                $ref: '#/components/schemas/Change'
            text/plain:
              schema:
                type: string
          description: Done.
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '422':
          $ref: '#/components/responses/Problem422'
        '502':
          $ref: '#/components/responses/Problem502'
        '503':
          $ref: '#/components/responses/Problem503'
        default:
          $ref: '#/components/responses/OtherProblem'
      security:
      - token: []
      summary: Reject a Change, which ends it
      tags:
      - Reviewing
  /api/v1/projects/{project}/changes/{id}/withdraw:
    post:
      operationId: withdrawChange
      parameters:
      - description: The project's name in URLs.
        example: shop
        in: path
        name: project
        required: true
        schema:
          type: string
      - description: The Change's id.
        example: '2'
        in: path
        name: id
        required: true
        schema:
          type: string
      - description: For the Change's record.
        in: query
        name: comment
        required: false
        schema:
          maxLength: 10000
          minLength: 0
          type:
          - string
          - 'null'
      responses:
        '200':
          content:
            application/json:
              examples:
                example:
                  $ref: '#/components/examples/Change'
              schema:
                $ref: '#/components/schemas/Change'
            application/yaml:
              schema:
                $ref: '#/components/schemas/Change'
            text/plain:
              schema:
                type: string
          description: Done.
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '422':
          $ref: '#/components/responses/Problem422'
        '502':
          $ref: '#/components/responses/Problem502'
        '503':
          $ref: '#/components/responses/Problem503'
        default:
          $ref: '#/components/responses/OtherProblem'
      security:
      - token: []
      summary: Withdraw one's own Change
      tags:
      - Reviewing
  /api/v1/projects/{project}/compositions/certify:
    post:
      operationId: certify
      parameters:
      - description: The project's name in URLs.
        example: shop
        in: path
        name: project
        required: true
        schema:
          type: string
      - description: Its path in the repository, or its name.
        in: query
        name: file
        required: false
        schema:
          description: Its path in the repository, or its name.
          type:
          - string
          - 'null'
      - description: 'The commit, branch or tag in which paths are looked up. Default:
          the default branch''s head.'
        in: query
        name: revision
        required: false
        schema:
          description: 'The commit, branch or tag in which paths are looked up. Default:
            the default branch''s head.'
          type:
          - string
          - 'null'
      - description: 'A published stack: oci://<repository>@sha256:<digest>.'
        in: query
        name: index
        required: false
        schema:
          description: 'A published stack: oci://<repository>@sha256:<digest>.'
          type:
          - string
          - 'null'
      requestBody:
        content:
          application/yaml:
            examples:
              example:
                $ref: '#/components/examples/certify'
            schema:
              type: string
        description: The manifest, unless a parameter names it.
      responses:
        '200':
          content:
            application/json:
              examples:
                example:
                  $ref: '#/components/examples/Certification'
              schema:
                $ref: '#/components/schemas/Certification'
            application/yaml:
              schema:
                $ref: '#/components/schemas/Certification'
            text/plain:
              schema:
                type: string
          description: Done.
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '422':
          $ref: '#/components/responses/Problem422'
        '502':
          $ref: '#/components/responses/Problem502'
        '503':
          $ref: '#/components/responses/Problem503'
        default:
          $ref: '#/components/responses/OtherProblem'
      security:
      - token: []
      summary: Judge a stack manifest
      tags:
      - Composing
  /api/v1/projects/{project}/compositions/gate:
    post:
      operationId: gate
      parameters:
      - description: The project's name in URLs.
        example: shop
        in: path
        name: project
        required: true
        schema:
          type: string
      - description: Its path in the repository, or its name.
        in: query
        name: file
        required: false
        schema:
          description: Its path in the repository, or its name.
          type:
          - string
          - 'null'
      - description: 'The commit, branch or tag in which paths are looked up. Default:
          the default branch''s head.'
        in: query
        name: revision
        required: false
        schema:
          description: 'The commit, branch or tag in which paths are looked up. Default:
            the default branch''s head.'
          type:
          - string
          - 'null'
      - description: 'A published stack: oci://<repository>@sha256:<digest>.'
        in: query
        name: index
        required: false
        schema:
          description: 'A published stack: oci://<repository>@sha256:<digest>.'
          type:
          - string
          - 'null'
      requestBody:
        content:
          application/yaml:
            examples:
              example:
                $ref: '#/components/examples/gate'
            schema:
              type: string
        description: The manifest, unless a parameter names it.
      responses:
        '200':
          content:
            application/json:
              examples:
                example:
                  $ref: '#/components/examples/ArmedGate'
              schema:
                $ref: '#/components/schemas/ArmedGate'
            application/yaml:
              schema:
                $ref: '#/components/schemas/ArmedGate'
            text/plain:
              schema:
                type: string
          description: Done.
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '422':
          $ref: '#/components/responses/Problem422'
        '502':
          $ref: '#/components/responses/Problem502'
        '503':
          $ref: '#/components/responses/Problem503'
        default:
          $ref: '#/components/responses/OtherProblem'
      security:
      - token: []
      summary: Hold a stack to its committed verdict
      tags:
      - Composing
  /api/v1/projects/{project}/compositions/publish:
    post:
      operationId: publish
      parameters:
      - description: The project's name in URLs.
        example: shop
        in: path
        name: project
        required: true
        schema:
          type: string
      - description: Its path in the repository, or its name.
        in: query
        name: file
        required: false
        schema:
          description: Its path in the repository, or its name.
          type:
          - string
          - 'null'
      - description: 'The commit, branch or tag in which paths are looked up. Default:
          the default branch''s head.'
        in: query
        name: revision
        required: false
        schema:
          description: 'The commit, branch or tag in which paths are looked up. Default:
            the default branch''s head.'
          type:
          - string
          - 'null'
      - description: 'A published stack: oci://<repository>@sha256:<digest>.'
        in: query
        name: index
        required: false
        schema:
          description: 'A published stack: oci://<repository>@sha256:<digest>.'
          type:
          - string
          - 'null'
      - description: The repository and tag of the index.
        example: oci://registry.example.com/team/platform:1.0
        in: query
        name: to
        required: true
        schema:
          type: string
      - description: Lets the output hold Secrets.
        in: query
        name: allowSecrets
        required: false
        schema:
          default: false
          type: boolean
      requestBody:
        content:
          application/yaml:
            examples:
              example:
                $ref: '#/components/examples/publish'
            schema:
              type: string
        description: The manifest, unless a parameter names it.
      responses:
        '200':
          content:
            application/json:
              examples:
                example:
                  $ref: '#/components/examples/PublishResult'
              schema:
                $ref: '#/components/schemas/PublishResult'
            application/yaml:
              schema:
                $ref: '#/components/schemas/PublishResult'
            text/plain:
              schema:
                type: string
          description: Done.
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '422':
          $ref: '#/components/responses/Problem422'
        '502':
          $ref: '#/components/responses/Problem502'
        '503':
          $ref: '#/components/responses/Problem503'
        default:
          $ref: '#/components/responses/OtherProblem'
      security:
      - token: []
      summary: Push a certified stack as an OCI index of its components' bundles
      tags:
      - Composing
  /api/v1/projects/{project}/compositions/sandbox:
    post:
      description: The reply is a YAML stream, unless the request accepts application/json
        by name. With out, the render is pushed, and the reply says where to.
      operationId: sandbox
      parameters:
      - description: The project's name in URLs.
        example: shop
        in: path
        name: project
        required: true
        schema:
          type: string
      - description: Its path in the repository, or its name.
        in: query
        name: file
        required: false
        schema:
          description: Its path in the repository, or its name.
          type:
          - string
          - 'null'
      - description: 'The commit, branch or tag in which paths are looked up. Default:
          the default branch''s head.'
        in: query
        name: revision
        required: false
        schema:
          description: 'The commit, branch or tag in which paths are looked up. Default:
            the default branch''s head.'
          type:
          - string
          - 'null'
      - description: 'A published stack: oci://<repository>@sha256:<digest>.'
        in: query
        name: index
        required: false
        schema:
          description: 'A published stack: oci://<repository>@sha256:<digest>.'
          type:
          - string
          - 'null'
      - description: An oci:// repository to push the render to.
        in: query
        name: out
        required: false
        schema:
          type:
          - string
          - 'null'
      - description: Fills the bindings in from the profile.
        in: query
        name: wired
        required: false
        schema:
          default: false
          type: boolean
      - description: Lets the output hold Secrets.
        in: query
        name: allowSecrets
        required: false
        schema:
          default: false
          type: boolean
      requestBody:
        content:
          application/yaml:
            examples:
              example:
                $ref: '#/components/examples/sandbox'
            schema:
              type: string
        description: The manifest, unless a parameter names it.
      responses:
        '200':
          content:
            application/json:
              examples:
                example:
                  $ref: '#/components/examples/SandboxResult'
              schema:
                $ref: '#/components/schemas/SandboxResult'
            application/yaml:
              schema:
                description: The objects as a stream. With out, the same members as
                  in JSON.
            text/plain:
              schema:
                type: string
          description: Done.
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '422':
          $ref: '#/components/responses/Problem422'
        '502':
          $ref: '#/components/responses/Problem502'
        '503':
          $ref: '#/components/responses/Problem503'
        default:
          $ref: '#/components/responses/OtherProblem'
      security:
      - token: []
      summary: Render a certified stack in plane order
      tags:
      - Composing
  /api/v1/projects/{project}/compositions/upload:
    post:
      operationId: upload
      parameters:
      - description: The project's name in URLs.
        example: shop
        in: path
        name: project
        required: true
        schema:
          type: string
      - description: Its path in the repository, or its name.
        in: query
        name: file
        required: false
        schema:
          description: Its path in the repository, or its name.
          type:
          - string
          - 'null'
      - description: 'The commit, branch or tag in which paths are looked up. Default:
          the default branch''s head.'
        in: query
        name: revision
        required: false
        schema:
          description: 'The commit, branch or tag in which paths are looked up. Default:
            the default branch''s head.'
          type:
          - string
          - 'null'
      - description: 'A published stack: oci://<repository>@sha256:<digest>.'
        in: query
        name: index
        required: false
        schema:
          description: 'A published stack: oci://<repository>@sha256:<digest>.'
          type:
          - string
          - 'null'
      - description: An environment's name.
        example: dev
        in: query
        name: environment
        required: true
        schema:
          type: string
      - description: The partition to write, or to limit the request to.
        in: query
        name: partition
        required: false
        schema:
          type:
          - string
          - 'null'
      - description: A profile value to override, as name=value. It may be repeated.
        in: query
        name: set
        required: false
        schema:
          items:
            type: string
          type: array
      - description: Delivers directly to this context.
        in: query
        name: kubeContext
        required: false
        schema:
          type:
          - string
          - 'null'
      - description: Lets the output hold Secrets.
        in: query
        name: allowSecrets
        required: false
        schema:
          default: false
          type: boolean
      - description: Shows the diff, and moves no ref.
        in: query
        name: dryRun
        required: false
        schema:
          description: Shows the diff, and moves no ref.
          type:
          - boolean
          - 'null'
      - description: Refuses the write unless this is the desired branch's head. Forty
          zeros stand for no branch.
        in: query
        name: expectedRevision
        required: false
        schema:
          description: Refuses the write unless this is the desired branch's head.
            Forty zeros stand for no branch.
          type:
          - string
          - 'null'
      - description: Why, for the commit and for reviewers.
        in: query
        name: message
        required: false
        schema:
          description: Why, for the commit and for reviewers.
          maxLength: 10000
          minLength: 0
          type:
          - string
          - 'null'
      - description: An admin's reason to pass a freeze or a stop. It is recorded.
        in: query
        name: overrideFreeze
        required: false
        schema:
          description: An admin's reason to pass a freeze or a stop. It is recorded.
          maxLength: 10000
          minLength: 0
          type:
          - string
          - 'null'
      - description: Lets the values that a chart has generated for a Secret be replaced.
        in: query
        name: regenerate
        required: false
        schema:
          description: Lets the values that a chart has generated for a Secret be
            replaced.
          type:
          - boolean
          - 'null'
      requestBody:
        content:
          application/yaml:
            examples:
              example:
                $ref: '#/components/examples/upload'
            schema:
              type: string
        description: The manifest, unless a parameter names it.
      responses:
        '200':
          content:
            application/json:
              examples:
                example:
                  $ref: '#/components/examples/WriteResult'
              schema:
                $ref: '#/components/schemas/WriteResult'
            application/yaml:
              schema:
                $ref: '#/components/schemas/WriteResult'
            text/plain:
              schema:
                type: string
          description: Done.
        '202':
          content:
            application/json:
              examples:
                example:
                  $ref: '#/components/examples/WriteResult-202'
              schema:
                $ref: '#/components/schemas/WriteResult'
            application/yaml:
              schema:
                $ref: '#/components/schemas/WriteResult'
            text/plain:
              schema:
                type: string
          description: 'Proposed: it waits for review as a Change.'
          headers:
            Location:
              $ref: '#/components/headers/Location'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '422':
          $ref: '#/components/responses/Problem422'
        '502':
          $ref: '#/components/responses/Problem502'
        '503':
          $ref: '#/components/responses/Problem503'
        default:
          $ref: '#/components/responses/OtherProblem'
      security:
      - token: []
      summary: Certify a stack, and apply it to an environment as a StackTemplate
        and a Stack
      tags:
      - Composing
  /api/v1/projects/{project}/compositions/verdict:
    post:
      operationId: verdict
      parameters:
      - description: The project's name in URLs.
        example: shop
        in: path
        name: project
        required: true
        schema:
          type: string
      - description: Its path in the repository, or its name.
        in: query
        name: file
        required: false
        schema:
          description: Its path in the repository, or its name.
          type:
          - string
          - 'null'
      - description: 'The commit, branch or tag in which paths are looked up. Default:
          the default branch''s head.'
        in: query
        name: revision
        required: false
        schema:
          description: 'The commit, branch or tag in which paths are looked up. Default:
            the default branch''s head.'
          type:
          - string
          - 'null'
      - description: 'A published stack: oci://<repository>@sha256:<digest>.'
        in: query
        name: index
        required: false
        schema:
          description: 'A published stack: oci://<repository>@sha256:<digest>.'
          type:
          - string
          - 'null'
      requestBody:
        content:
          application/yaml:
            examples:
              example:
                $ref: '#/components/examples/verdict'
            schema:
              type: string
        description: The manifest, unless a parameter names it.
      responses:
        '200':
          content:
            application/json:
              examples:
                example:
                  $ref: '#/components/examples/Verdict'
              schema:
                $ref: '#/components/schemas/Verdict'
            application/yaml:
              schema:
                $ref: '#/components/schemas/Verdict'
            text/plain:
              schema:
                type: string
          description: Done.
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '422':
          $ref: '#/components/responses/Problem422'
        '502':
          $ref: '#/components/responses/Problem502'
        '503':
          $ref: '#/components/responses/Problem503'
        default:
          $ref: '#/components/responses/OtherProblem'
      security:
      - token: []
      summary: Work out the eight-check verdict, to be committed beside the stack
      tags:
      - Composing
  /api/v1/projects/{project}/environments:
    get:
      operationId: listEnvironments
      parameters:
      - description: The project's name in URLs.
        example: shop
        in: path
        name: project
        required: true
        schema:
          type: string
      responses:
        '200':
          content:
            application/json:
              examples:
                example:
                  $ref: '#/components/examples/EnvironmentList'
              schema:
                $ref: '#/components/schemas/EnvironmentList'
            application/yaml:
              schema:
                $ref: '#/components/schemas/EnvironmentList'
            text/plain:
              schema:
                type: string
          description: Done.
          headers:
            Stackgate-Mirror-Age:
              $ref: '#/components/headers/Stackgate-Mirror-Age'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '422':
          $ref: '#/components/responses/Problem422'
        '502':
          $ref: '#/components/responses/Problem502'
        '503':
          $ref: '#/components/responses/Problem503'
        default:
          $ref: '#/components/responses/OtherProblem'
      security:
      - token: []
      summary: List the environments, with their heads and counts
      tags:
      - Projects
  /api/v1/projects/{project}/environments/{env}:
    get:
      operationId: getEnvironment
      parameters:
      - description: The project's name in URLs.
        example: shop
        in: path
        name: project
        required: true
        schema:
          type: string
      - description: The environment's name.
        example: dev
        in: path
        name: env
        required: true
        schema:
          type: string
      - description: 'A commit of the desired branch. Default: its head.'
        in: query
        name: desiredRevision
        required: false
        schema:
          description: 'A commit of the desired branch. Default: its head.'
          type:
          - string
          - 'null'
      - description: 'A commit of the observed branch. Default: its head.'
        in: query
        name: observedRevision
        required: false
        schema:
          description: 'A commit of the observed branch. Default: its head.'
          type:
          - string
          - 'null'
      responses:
        '200':
          content:
            application/json:
              examples:
                example:
                  $ref: '#/components/examples/EnvironmentSummary'
              schema:
                $ref: '#/components/schemas/EnvironmentSummary'
            application/yaml:
              schema:
                $ref: '#/components/schemas/EnvironmentSummary'
            text/plain:
              schema:
                type: string
          description: Done.
          headers:
            Stackgate-Mirror-Age:
              $ref: '#/components/headers/Stackgate-Mirror-Age'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '422':
          $ref: '#/components/responses/Problem422'
        '502':
          $ref: '#/components/responses/Problem502'
        '503':
          $ref: '#/components/responses/Problem503'
        default:
          $ref: '#/components/responses/OtherProblem'
      security:
      - token: []
      summary: Get an environment, with its heads and counts
      tags:
      - Projects
  /api/v1/projects/{project}/environments/{env}/apply:
    post:
      operationId: apply
      parameters:
      - description: The project's name in URLs.
        example: shop
        in: path
        name: project
        required: true
        schema:
          type: string
      - description: The environment's name.
        example: dev
        in: path
        name: env
        required: true
        schema:
          type: string
      - description: A file or folder of documents in the repository. It may be repeated.
        in: query
        name: file
        required: false
        schema:
          items:
            type: string
          type: array
      - description: The commit, branch or tag from which files are read.
        in: query
        name: sourceRevision
        required: false
        schema:
          type:
          - string
          - 'null'
      - description: The partition to write, or to limit the request to.
        in: query
        name: partition
        required: false
        schema:
          type:
          - string
          - 'null'
      - description: Lets a partition be left without any documents.
        in: query
        name: allowEmpty
        required: false
        schema:
          default: false
          type: boolean
      - description: Shows the diff, and moves no ref.
        in: query
        name: dryRun
        required: false
        schema:
          description: Shows the diff, and moves no ref.
          type:
          - boolean
          - 'null'
      - description: Refuses the write unless this is the desired branch's head. Forty
          zeros stand for no branch.
        in: query
        name: expectedRevision
        required: false
        schema:
          description: Refuses the write unless this is the desired branch's head.
            Forty zeros stand for no branch.
          type:
          - string
          - 'null'
      - description: Why, for the commit and for reviewers.
        in: query
        name: message
        required: false
        schema:
          description: Why, for the commit and for reviewers.
          maxLength: 10000
          minLength: 0
          type:
          - string
          - 'null'
      - description: An admin's reason to pass a freeze or a stop. It is recorded.
        in: query
        name: overrideFreeze
        required: false
        schema:
          description: An admin's reason to pass a freeze or a stop. It is recorded.
          maxLength: 10000
          minLength: 0
          type:
          - string
          - 'null'
      - description: Lets the values that a chart has generated for a Secret be replaced.
        in: query
        name: regenerate
        required: false
        schema:
          description: Lets the values that a chart has generated for a Secret be
            replaced.
          type:
          - boolean
          - 'null'
      requestBody:
        content:
          application/yaml:
            examples:
              example:
                $ref: '#/components/examples/apply'
            schema:
              type: string
        description: A YAML stream. JSON and multipart files work too.
      responses:
        '200':
          content:
            application/json:
              examples:
                example:
                  $ref: '#/components/examples/WriteResult'
              schema:
                $ref: '#/components/schemas/WriteResult'
            application/yaml:
              schema:
                $ref: '#/components/schemas/WriteResult'
            text/plain:
              schema:
                type: string
          description: Done.
        '202':
          content:
            application/json:
              examples:
                example:
                  $ref: '#/components/examples/WriteResult-202'
              schema:
                $ref: '#/components/schemas/WriteResult'
            application/yaml:
              schema:
                $ref: '#/components/schemas/WriteResult'
            text/plain:
              schema:
                type: string
          description: 'Proposed: it waits for review as a Change.'
          headers:
            Location:
              $ref: '#/components/headers/Location'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '422':
          $ref: '#/components/responses/Problem422'
        '502':
          $ref: '#/components/responses/Problem502'
        '503':
          $ref: '#/components/responses/Problem503'
        default:
          $ref: '#/components/responses/OtherProblem'
      security:
      - token: []
      summary: Resolve, render and commit templates, Stacks and Units
      tags:
      - Writing
  /api/v1/projects/{project}/environments/{env}/apps/{app}:
    delete:
      operationId: removeApp
      parameters:
      - description: The project's name in URLs.
        example: shop
        in: path
        name: project
        required: true
        schema:
          type: string
      - description: The environment's name.
        example: dev
        in: path
        name: env
        required: true
        schema:
          type: string
      - description: An App's name.
        example: basket
        in: path
        name: app
        required: true
        schema:
          type: string
      - description: Shows the diff, and moves no ref.
        in: query
        name: dryRun
        required: false
        schema:
          description: Shows the diff, and moves no ref.
          type:
          - boolean
          - 'null'
      - description: Refuses the write unless this is the desired branch's head. Forty
          zeros stand for no branch.
        in: query
        name: expectedRevision
        required: false
        schema:
          description: Refuses the write unless this is the desired branch's head.
            Forty zeros stand for no branch.
          type:
          - string
          - 'null'
      - description: Why, for the commit and for reviewers.
        in: query
        name: message
        required: false
        schema:
          description: Why, for the commit and for reviewers.
          maxLength: 10000
          minLength: 0
          type:
          - string
          - 'null'
      - description: An admin's reason to pass a freeze or a stop. It is recorded.
        in: query
        name: overrideFreeze
        required: false
        schema:
          description: An admin's reason to pass a freeze or a stop. It is recorded.
          maxLength: 10000
          minLength: 0
          type:
          - string
          - 'null'
      - description: Lets the values that a chart has generated for a Secret be replaced.
        in: query
        name: regenerate
        required: false
        schema:
          description: Lets the values that a chart has generated for a Secret be
            replaced.
          type:
          - boolean
          - 'null'
      responses:
        '200':
          content:
            application/json:
              examples:
                example:
                  $ref: '#/components/examples/WriteResult'
              schema:
                $ref: '#/components/schemas/WriteResult'
            application/yaml:
              schema:
                $ref: '#/components/schemas/WriteResult'
            text/plain:
              schema:
                type: string
          description: Done.
        '202':
          content:
            application/json:
              examples:
                example:
                  $ref: '#/components/examples/WriteResult-202'
              schema:
                $ref: '#/components/schemas/WriteResult'
            application/yaml:
              schema:
                $ref: '#/components/schemas/WriteResult'
            text/plain:
              schema:
                type: string
          description: 'Proposed: it waits for review as a Change.'
          headers:
            Location:
              $ref: '#/components/headers/Location'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '422':
          $ref: '#/components/responses/Problem422'
        '502':
          $ref: '#/components/responses/Problem502'
        '503':
          $ref: '#/components/responses/Problem503'
        default:
          $ref: '#/components/responses/OtherProblem'
      security:
      - token: []
      summary: Remove an App from this environment
      tags:
      - Writing
  /api/v1/projects/{project}/environments/{env}/checks/{app}/{name}:
    get:
      operationId: getCheck
      parameters:
      - description: The project's name in URLs.
        example: shop
        in: path
        name: project
        required: true
        schema:
          type: string
      - description: The environment's name.
        example: staging
        in: path
        name: env
        required: true
        schema:
          type: string
      - description: An App's name.
        example: basket
        in: path
        name: app
        required: true
        schema:
          type: string
      - description: The check's name.
        example: e2e
        in: path
        name: name
        required: true
        schema:
          type: string
      - description: 'A Release that runs here, or has. Default: the running one.'
        in: query
        name: release
        required: false
        schema:
          type:
          - string
          - 'null'
      responses:
        '200':
          content:
            application/json:
              examples:
                example:
                  $ref: '#/components/examples/CheckHistory'
              schema:
                $ref: '#/components/schemas/CheckHistory'
            application/yaml:
              schema:
                $ref: '#/components/schemas/CheckHistory'
            text/plain:
              schema:
                type: string
          description: Done.
          headers:
            Stackgate-Mirror-Age:
              $ref: '#/components/headers/Stackgate-Mirror-Age'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '422':
          $ref: '#/components/responses/Problem422'
        '502':
          $ref: '#/components/responses/Problem502'
        '503':
          $ref: '#/components/responses/Problem503'
        default:
          $ref: '#/components/responses/OtherProblem'
      security:
      - token: []
      summary: Get every attempt at a check, with its log
      tags:
      - Apps
    put:
      operationId: reportCheck
      parameters:
      - description: The project's name in URLs.
        example: shop
        in: path
        name: project
        required: true
        schema:
          type: string
      - description: The environment's name.
        example: staging
        in: path
        name: env
        required: true
        schema:
          type: string
      - description: An App's name.
        example: basket
        in: path
        name: app
        required: true
        schema:
          type: string
      - description: The check's name.
        example: e2e
        in: path
        name: name
        required: true
        schema:
          type: string
      requestBody:
        content:
          application/json:
            examples:
              example:
                $ref: '#/components/examples/reportCheck'
            schema:
              $ref: '#/components/schemas/CheckReport'
        required: true
      responses:
        '200':
          content:
            application/json:
              examples:
                example:
                  $ref: '#/components/examples/CheckResult'
              schema:
                $ref: '#/components/schemas/CheckResult'
            application/yaml:
              schema:
                $ref: '#/components/schemas/CheckResult'
            text/plain:
              schema:
                type: string
          description: Done.
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '422':
          $ref: '#/components/responses/Problem422'
        '502':
          $ref: '#/components/responses/Problem502'
        '503':
          $ref: '#/components/responses/Problem503'
        default:
          $ref: '#/components/responses/OtherProblem'
      security:
      - token: []
      summary: Report the result of a check for the Release that runs
      tags:
      - Apps
  /api/v1/projects/{project}/environments/{env}/checks/{app}/{name}/rerun:
    post:
      operationId: rerunCheck
      parameters:
      - description: The project's name in URLs.
        example: shop
        in: path
        name: project
        required: true
        schema:
          type: string
      - description: The environment's name.
        example: staging
        in: path
        name: env
        required: true
        schema:
          type: string
      - description: An App's name.
        example: basket
        in: path
        name: app
        required: true
        schema:
          type: string
      - description: The check's name.
        example: e2e
        in: path
        name: name
        required: true
        schema:
          type: string
      - description: The Release that the caller means. 409 if another runs.
        in: query
        name: release
        required: false
        schema:
          type:
          - string
          - 'null'
      - description: Whether the caller has seen that Release live, where nothing
          else shows it.
        in: query
        name: assumeLive
        required: false
        schema:
          default: false
          type: boolean
      responses:
        '200':
          content:
            application/json:
              examples:
                example:
                  $ref: '#/components/examples/CheckResult'
              schema:
                $ref: '#/components/schemas/CheckResult'
            application/yaml:
              schema:
                $ref: '#/components/schemas/CheckResult'
            text/plain:
              schema:
                type: string
          description: Done.
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '422':
          $ref: '#/components/responses/Problem422'
        '502':
          $ref: '#/components/responses/Problem502'
        '503':
          $ref: '#/components/responses/Problem503'
        default:
          $ref: '#/components/responses/OtherProblem'
      security:
      - token: []
      summary: Start a check again
      tags:
      - Apps
  /api/v1/projects/{project}/environments/{env}/controls:
    get:
      operationId: getControls
      parameters:
      - description: The project's name in URLs.
        example: shop
        in: path
        name: project
        required: true
        schema:
          type: string
      - description: The environment's name.
        example: dev
        in: path
        name: env
        required: true
        schema:
          type: string
      responses:
        '200':
          content:
            application/json:
              examples:
                example:
                  $ref: '#/components/examples/ControlStatus'
              schema:
                $ref: '#/components/schemas/ControlStatus'
            application/yaml:
              schema:
                $ref: '#/components/schemas/ControlStatus'
            text/plain:
              schema:
                type: string
          description: Done.
          headers:
            Stackgate-Mirror-Age:
              $ref: '#/components/headers/Stackgate-Mirror-Age'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '422':
          $ref: '#/components/responses/Problem422'
        '502':
          $ref: '#/components/responses/Problem502'
        '503':
          $ref: '#/components/responses/Problem503'
        default:
          $ref: '#/components/responses/OtherProblem'
      security:
      - token: []
      summary: Get the stop, the freeze and the state of each auto-promotion
      tags:
      - Writing
  /api/v1/projects/{project}/environments/{env}/deploy:
    post:
      operationId: deploy
      parameters:
      - description: The project's name in URLs.
        example: shop
        in: path
        name: project
        required: true
        schema:
          type: string
      - description: The environment's name.
        example: staging
        in: path
        name: env
        required: true
        schema:
          type: string
      - description: A Release, such as web/17. Repeatable.
        in: query
        name: release
        required: false
        schema:
          items:
            type: string
          type: array
      - description: An App whose newest Release that may come here is deployed. Repeatable.
        example:
        - basket
        in: query
        name: app
        required: false
        schema:
          items:
            type: string
          type: array
      - description: Why this may bring what the source has not run. It is recorded.
        in: query
        name: allowUnproven
        required: false
        schema:
          maxLength: 10000
          minLength: 0
          type:
          - string
          - 'null'
      - description: Whether an App may take over a Stack of its name.
        in: query
        name: takeOver
        required: false
        schema:
          default: false
          type: boolean
      - description: Shows the diff, and moves no ref.
        in: query
        name: dryRun
        required: false
        schema:
          description: Shows the diff, and moves no ref.
          type:
          - boolean
          - 'null'
      - description: Refuses the write unless this is the desired branch's head. Forty
          zeros stand for no branch.
        in: query
        name: expectedRevision
        required: false
        schema:
          description: Refuses the write unless this is the desired branch's head.
            Forty zeros stand for no branch.
          type:
          - string
          - 'null'
      - description: Why, for the commit and for reviewers.
        in: query
        name: message
        required: false
        schema:
          description: Why, for the commit and for reviewers.
          maxLength: 10000
          minLength: 0
          type:
          - string
          - 'null'
      - description: An admin's reason to pass a freeze or a stop. It is recorded.
        in: query
        name: overrideFreeze
        required: false
        schema:
          description: An admin's reason to pass a freeze or a stop. It is recorded.
          maxLength: 10000
          minLength: 0
          type:
          - string
          - 'null'
      - description: Lets the values that a chart has generated for a Secret be replaced.
        in: query
        name: regenerate
        required: false
        schema:
          description: Lets the values that a chart has generated for a Secret be
            replaced.
          type:
          - boolean
          - 'null'
      responses:
        '200':
          content:
            application/json:
              examples:
                example:
                  $ref: '#/components/examples/WriteResult'
              schema:
                $ref: '#/components/schemas/WriteResult'
            application/yaml:
              schema:
                $ref: '#/components/schemas/WriteResult'
            text/plain:
              schema:
                type: string
          description: Done.
        '202':
          content:
            application/json:
              examples:
                example:
                  $ref: '#/components/examples/WriteResult-202'
              schema:
                $ref: '#/components/schemas/WriteResult'
            application/yaml:
              schema:
                $ref: '#/components/schemas/WriteResult'
            text/plain:
              schema:
                type: string
          description: 'Proposed: it waits for review as a Change.'
          headers:
            Location:
              $ref: '#/components/headers/Location'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '422':
          $ref: '#/components/responses/Problem422'
        '502':
          $ref: '#/components/responses/Problem502'
        '503':
          $ref: '#/components/responses/Problem503'
        default:
          $ref: '#/components/responses/OtherProblem'
      security:
      - token: []
      summary: Deploy or promote Releases of Apps
      tags:
      - Writing
  /api/v1/projects/{project}/environments/{env}/diff:
    get:
      operationId: getDiff
      parameters:
      - description: The project's name in URLs.
        example: shop
        in: path
        name: project
        required: true
        schema:
          type: string
      - description: The environment's name.
        example: dev
        in: path
        name: env
        required: true
        schema:
          type: string
      - description: The desired revision to compare from.
        in: query
        name: from
        required: false
        schema:
          type:
          - string
          - 'null'
      - description: The desired revision to compare to.
        in: query
        name: to
        required: false
        schema:
          type:
          - string
          - 'null'
      - description: Resources on a page.
        in: query
        name: limit
        required: false
        schema:
          default: 100
          description: Resources on a page.
          format: int32
          maximum: 10000
          minimum: 1
          type:
          - integer
          - 'null'
      - description: Resources to skip.
        in: query
        name: offset
        required: false
        schema:
          default: 0
          description: Resources to skip.
          format: int32
          minimum: 0
          type:
          - integer
          - 'null'
      responses:
        '200':
          content:
            application/json:
              examples:
                example:
                  $ref: '#/components/examples/DiffPage'
              schema:
                $ref: '#/components/schemas/DiffPage'
            application/yaml:
              schema:
                $ref: '#/components/schemas/DiffPage'
            text/plain:
              schema:
                type: string
          description: Done.
          headers:
            Link:
              $ref: '#/components/headers/Link'
            Stackgate-Mirror-Age:
              $ref: '#/components/headers/Stackgate-Mirror-Age'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '422':
          $ref: '#/components/responses/Problem422'
        '502':
          $ref: '#/components/responses/Problem502'
        '503':
          $ref: '#/components/responses/Problem503'
        default:
          $ref: '#/components/responses/OtherProblem'
      security:
      - token: []
      summary: Compare two desired revisions; by default the head with its parent
      tags:
      - Reading
  /api/v1/projects/{project}/environments/{env}/finalize:
    post:
      operationId: finalizeUnit
      parameters:
      - description: The project's name in URLs.
        example: shop
        in: path
        name: project
        required: true
        schema:
          type: string
      - description: The environment's name.
        example: dev
        in: path
        name: env
        required: true
        schema:
          type: string
      - description: A Unit's address.
        example: reports
        in: query
        name: unit
        required: true
        schema:
          type: string
      - description: The resource's metadata.uid, so that no later one of the same
          name is hit.
        example: d1-136a399844de42df2b7339bc2640216b
        in: query
        name: uid
        required: true
        schema:
          type: string
      - description: Why, for the record.
        example: Errors at checkout
        in: query
        name: reason
        required: true
        schema:
          maxLength: 10000
          minLength: 0
          type: string
      - description: 'For an admin: why this may pass a freeze. It is recorded.'
        in: query
        name: overrideFreeze
        required: false
        schema:
          maxLength: 10000
          minLength: 0
          type:
          - string
          - 'null'
      responses:
        '200':
          content:
            application/json:
              examples:
                example:
                  $ref: '#/components/examples/FinalizeResult'
              schema:
                $ref: '#/components/schemas/FinalizeResult'
            application/yaml:
              schema:
                $ref: '#/components/schemas/FinalizeResult'
          description: Done.
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '422':
          $ref: '#/components/responses/Problem422'
        '502':
          $ref: '#/components/responses/Problem502'
        '503':
          $ref: '#/components/responses/Problem503'
        default:
          $ref: '#/components/responses/OtherProblem'
      security:
      - token: []
      summary: Finish deleting a Unit whose teardown no driver can prove
      tags:
      - Running
  /api/v1/projects/{project}/environments/{env}/history:
    get:
      operationId: getHistory
      parameters:
      - description: The project's name in URLs.
        example: shop
        in: path
        name: project
        required: true
        schema:
          type: string
      - description: The environment's name.
        example: dev
        in: path
        name: env
        required: true
        schema:
          type: string
      - description: Items on a page.
        in: query
        name: limit
        required: false
        schema:
          default: 100
          description: Items on a page.
          format: int32
          maximum: 10000
          minimum: 1
          type:
          - integer
          - 'null'
      - description: Where the page starts, from the Link header of the page before.
        in: query
        name: after
        required: false
        schema:
          description: Where the page starts, from the Link header of the page before.
          type:
          - string
          - 'null'
      responses:
        '200':
          content:
            application/json:
              examples:
                example:
                  $ref: '#/components/examples/HistoryList'
              schema:
                $ref: '#/components/schemas/HistoryList'
            application/yaml:
              schema:
                $ref: '#/components/schemas/HistoryList'
            text/plain:
              schema:
                type: string
          description: Done.
          headers:
            Link:
              $ref: '#/components/headers/Link'
            Stackgate-Mirror-Age:
              $ref: '#/components/headers/Stackgate-Mirror-Age'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '422':
          $ref: '#/components/responses/Problem422'
        '502':
          $ref: '#/components/responses/Problem502'
        '503':
          $ref: '#/components/responses/Problem503'
        default:
          $ref: '#/components/responses/OtherProblem'
      security:
      - token: []
      summary: List who changed what, when, why and approved by whom
      tags:
      - Reading
  /api/v1/projects/{project}/environments/{env}/leases:
    get:
      operationId: listLeases
      parameters:
      - description: The project's name in URLs.
        example: shop
        in: path
        name: project
        required: true
        schema:
          type: string
      - description: The environment's name.
        example: dev
        in: path
        name: env
        required: true
        schema:
          type: string
      responses:
        '200':
          content:
            application/json:
              examples:
                example:
                  $ref: '#/components/examples/LeaseList'
              schema:
                $ref: '#/components/schemas/LeaseList'
            application/yaml:
              schema:
                $ref: '#/components/schemas/LeaseList'
          description: Done.
          headers:
            Stackgate-Mirror-Age:
              $ref: '#/components/headers/Stackgate-Mirror-Age'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '422':
          $ref: '#/components/responses/Problem422'
        '502':
          $ref: '#/components/responses/Problem502'
        '503':
          $ref: '#/components/responses/Problem503'
        default:
          $ref: '#/components/responses/OtherProblem'
      security:
      - token: []
      summary: List the Units on which an effect is running
      tags:
      - Running
  /api/v1/projects/{project}/environments/{env}/lineage/{address}:
    get:
      operationId: getLineage
      parameters:
      - description: The project's name in URLs.
        example: shop
        in: path
        name: project
        required: true
        schema:
          type: string
      - description: The environment's name.
        example: dev
        in: path
        name: env
        required: true
        schema:
          type: string
      - description: A resource's name, or stack/unit for a Stack's Unit.
        example: storefront/web
        in: path
        name: address
        required: true
        schema:
          type: string
      - description: 'A commit of the desired branch. Default: its head.'
        in: query
        name: desiredRevision
        required: false
        schema:
          description: 'A commit of the desired branch. Default: its head.'
          type:
          - string
          - 'null'
      - description: 'A commit of the observed branch. Default: its head.'
        in: query
        name: observedRevision
        required: false
        schema:
          description: 'A commit of the observed branch. Default: its head.'
          type:
          - string
          - 'null'
      responses:
        '200':
          content:
            application/json:
              examples:
                example:
                  $ref: '#/components/examples/Lineage'
              schema:
                $ref: '#/components/schemas/Lineage'
            application/yaml:
              schema:
                $ref: '#/components/schemas/Lineage'
            text/plain:
              schema:
                type: string
          description: Done.
          headers:
            Stackgate-Mirror-Age:
              $ref: '#/components/headers/Stackgate-Mirror-Age'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '422':
          $ref: '#/components/responses/Problem422'
        '502':
          $ref: '#/components/responses/Problem502'
        '503':
          $ref: '#/components/responses/Problem503'
        default:
          $ref: '#/components/responses/OtherProblem'
      security:
      - token: []
      summary: Trace a Unit or an artifact back to the Receipt and source commit that
        first produced it
      tags:
      - Reading
  /api/v1/projects/{project}/environments/{env}/materialized/{address}:
    get:
      operationId: getMaterialized
      parameters:
      - description: The project's name in URLs.
        example: shop
        in: path
        name: project
        required: true
        schema:
          type: string
      - description: The environment's name.
        example: dev
        in: path
        name: env
        required: true
        schema:
          type: string
      - description: A resource's name, or stack/unit for a Stack's Unit.
        example: storefront/web
        in: path
        name: address
        required: true
        schema:
          type: string
      - description: 'A commit of the desired branch. Default: its head.'
        in: query
        name: desiredRevision
        required: false
        schema:
          description: 'A commit of the desired branch. Default: its head.'
          type:
          - string
          - 'null'
      - description: 'A commit of the observed branch. Default: its head.'
        in: query
        name: observedRevision
        required: false
        schema:
          description: 'A commit of the observed branch. Default: its head.'
          type:
          - string
          - 'null'
      responses:
        '200':
          content:
            application/json:
              examples:
                example:
                  $ref: '#/components/examples/RenderedFiles'
              schema:
                $ref: '#/components/schemas/RenderedFiles'
            application/yaml:
              schema:
                description: The files as one stream.
            text/plain:
              schema:
                type: string
          description: Done.
          headers:
            Stackgate-Mirror-Age:
              $ref: '#/components/headers/Stackgate-Mirror-Age'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '422':
          $ref: '#/components/responses/Problem422'
        '502':
          $ref: '#/components/responses/Problem502'
        '503':
          $ref: '#/components/responses/Problem503'
        default:
          $ref: '#/components/responses/OtherProblem'
      security:
      - token: []
      summary: Get a Unit's rendered files; as YAML or text, one stream that kubectl
        can take
      tags:
      - Reading
  /api/v1/projects/{project}/environments/{env}/promote:
    post:
      operationId: promote
      parameters:
      - description: The project's name in URLs.
        example: shop
        in: path
        name: project
        required: true
        schema:
          type: string
      - description: The environment's name.
        example: prod
        in: path
        name: env
        required: true
        schema:
          type: string
      - description: The environment that has proven what is promoted.
        example: staging
        in: query
        name: from
        required: true
        schema:
          type: string
      - description: A file or folder of documents in the repository. It may be repeated.
        example:
        - deployment/promoted
        - deployment/environments/prod/stacks
        - deployment/environments/prod/units
        in: query
        name: file
        required: false
        schema:
          items:
            type: string
          type: array
      - description: The partition to write, or to limit the request to.
        in: query
        name: partition
        required: false
        schema:
          type:
          - string
          - 'null'
      - description: Lets a partition be left without any documents.
        in: query
        name: allowEmpty
        required: false
        schema:
          default: false
          type: boolean
      - description: 'The commit, branch or tag from which the documents are read.
          Default: the default branch''s head.'
        in: query
        name: specificationRevision
        required: false
        schema:
          type:
          - string
          - 'null'
      - description: 'The source environment''s desired revision. Default: its head.'
        in: query
        name: sourceDesiredRevision
        required: false
        schema:
          type:
          - string
          - 'null'
      - description: 'The source environment''s observed revision. Default: the newest
          that proves its desired revision.'
        in: query
        name: sourceObservedRevision
        required: false
        schema:
          type:
          - string
          - 'null'
      - description: Why this may bring what the source has not run. It is recorded.
        in: query
        name: allowUnproven
        required: false
        schema:
          maxLength: 10000
          minLength: 0
          type:
          - string
          - 'null'
      - description: Shows the diff, and moves no ref.
        in: query
        name: dryRun
        required: false
        schema:
          description: Shows the diff, and moves no ref.
          type:
          - boolean
          - 'null'
      - description: Refuses the write unless this is the desired branch's head. Forty
          zeros stand for no branch.
        in: query
        name: expectedRevision
        required: false
        schema:
          description: Refuses the write unless this is the desired branch's head.
            Forty zeros stand for no branch.
          type:
          - string
          - 'null'
      - description: Why, for the commit and for reviewers.
        in: query
        name: message
        required: false
        schema:
          description: Why, for the commit and for reviewers.
          maxLength: 10000
          minLength: 0
          type:
          - string
          - 'null'
      - description: An admin's reason to pass a freeze or a stop. It is recorded.
        in: query
        name: overrideFreeze
        required: false
        schema:
          description: An admin's reason to pass a freeze or a stop. It is recorded.
          maxLength: 10000
          minLength: 0
          type:
          - string
          - 'null'
      - description: Lets the values that a chart has generated for a Secret be replaced.
        in: query
        name: regenerate
        required: false
        schema:
          description: Lets the values that a chart has generated for a Secret be
            replaced.
          type:
          - boolean
          - 'null'
      responses:
        '200':
          content:
            application/json:
              examples:
                example:
                  $ref: '#/components/examples/WriteResult'
              schema:
                $ref: '#/components/schemas/WriteResult'
            application/yaml:
              schema:
                $ref: '#/components/schemas/WriteResult'
            text/plain:
              schema:
                type: string
          description: Done.
        '202':
          content:
            application/json:
              examples:
                example:
                  $ref: '#/components/examples/WriteResult-202'
              schema:
                $ref: '#/components/schemas/WriteResult'
            application/yaml:
              schema:
                $ref: '#/components/schemas/WriteResult'
            text/plain:
              schema:
                type: string
          description: 'Proposed: it waits for review as a Change.'
          headers:
            Location:
              $ref: '#/components/headers/Location'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '422':
          $ref: '#/components/responses/Problem422'
        '502':
          $ref: '#/components/responses/Problem502'
        '503':
          $ref: '#/components/responses/Problem503'
        default:
          $ref: '#/components/responses/OtherProblem'
      security:
      - token: []
      summary: Build this environment from its specification and what another has
        proven
      tags:
      - Writing
  /api/v1/projects/{project}/environments/{env}/receipts/{address}:
    put:
      operationId: putReceipt
      parameters:
      - description: The project's name in URLs.
        example: shop
        in: path
        name: project
        required: true
        schema:
          type: string
      - description: The environment's name.
        example: dev
        in: path
        name: env
        required: true
        schema:
          type: string
      - description: A resource's name, or stack/unit for a Stack's Unit.
        example: storefront/web
        in: path
        name: address
        required: true
        schema:
          type: string
      requestBody:
        content:
          application/json:
            examples:
              example:
                $ref: '#/components/examples/putReceipt'
            schema:
              $ref: '#/components/schemas/ReceiptReport'
        required: true
      responses:
        '200':
          content:
            application/json:
              examples:
                example:
                  $ref: '#/components/examples/ReceiptResult'
              schema:
                $ref: '#/components/schemas/ReceiptResult'
            application/yaml:
              schema:
                $ref: '#/components/schemas/ReceiptResult'
          description: Done.
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '422':
          $ref: '#/components/responses/Problem422'
        '502':
          $ref: '#/components/responses/Problem502'
        '503':
          $ref: '#/components/responses/Problem503'
        default:
          $ref: '#/components/responses/OtherProblem'
      security:
      - token: []
      summary: Report that a Unit has been delivered
      tags:
      - Writing
  /api/v1/projects/{project}/environments/{env}/recover-lease:
    post:
      operationId: recoverLease
      parameters:
      - description: The project's name in URLs.
        example: shop
        in: path
        name: project
        required: true
        schema:
          type: string
      - description: The environment's name.
        example: dev
        in: path
        name: env
        required: true
        schema:
          type: string
      - description: A Unit's address.
        example: reports
        in: query
        name: unit
        required: true
        schema:
          type: string
      - description: The lease's token, as listed.
        example: lease-9e4c58b2
        in: query
        name: token
        required: true
        schema:
          type: string
      - description: Why, for the record.
        example: Errors at checkout
        in: query
        name: reason
        required: true
        schema:
          maxLength: 10000
          minLength: 0
          type: string
      responses:
        '200':
          content:
            application/json:
              examples:
                example:
                  $ref: '#/components/examples/LeaseList'
              schema:
                $ref: '#/components/schemas/LeaseList'
            application/yaml:
              schema:
                $ref: '#/components/schemas/LeaseList'
          description: Done.
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '422':
          $ref: '#/components/responses/Problem422'
        '502':
          $ref: '#/components/responses/Problem502'
        '503':
          $ref: '#/components/responses/Problem503'
        default:
          $ref: '#/components/responses/OtherProblem'
      security:
      - token: []
      summary: Free a lease whose effect has stopped, and list those that remain
      tags:
      - Running
  /api/v1/projects/{project}/environments/{env}/recover-state:
    post:
      operationId: recoverState
      parameters:
      - description: The project's name in URLs.
        example: shop
        in: path
        name: project
        required: true
        schema:
          type: string
      - description: The environment's name.
        example: dev
        in: path
        name: env
        required: true
        schema:
          type: string
      - description: A Unit's address.
        example: reports
        in: query
        name: unit
        required: true
        schema:
          type: string
      - description: Why, for the record.
        example: Errors at checkout
        in: query
        name: reason
        required: true
        schema:
          maxLength: 10000
          minLength: 0
          type: string
      responses:
        '200':
          content:
            application/json:
              examples:
                example:
                  $ref: '#/components/examples/UnitStatus'
              schema:
                $ref: '#/components/schemas/UnitStatus'
            application/yaml:
              schema:
                $ref: '#/components/schemas/UnitStatus'
          description: Done.
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '422':
          $ref: '#/components/responses/Problem422'
        '502':
          $ref: '#/components/responses/Problem502'
        '503':
          $ref: '#/components/responses/Problem503'
        default:
          $ref: '#/components/responses/OtherProblem'
      security:
      - token: []
      summary: Let a Unit run again whose Terraform state had to be saved by hand
      tags:
      - Running
  /api/v1/projects/{project}/environments/{env}/reproject:
    post:
      operationId: reproject
      parameters:
      - description: The project's name in URLs.
        example: shop
        in: path
        name: project
        required: true
        schema:
          type: string
      - description: The environment's name.
        example: dev
        in: path
        name: env
        required: true
        schema:
          type: string
      - description: Shows the diff, and moves no ref.
        in: query
        name: dryRun
        required: false
        schema:
          description: Shows the diff, and moves no ref.
          type:
          - boolean
          - 'null'
      - description: Refuses the write unless this is the desired branch's head. Forty
          zeros stand for no branch.
        in: query
        name: expectedRevision
        required: false
        schema:
          description: Refuses the write unless this is the desired branch's head.
            Forty zeros stand for no branch.
          type:
          - string
          - 'null'
      - description: Why, for the commit and for reviewers.
        in: query
        name: message
        required: false
        schema:
          description: Why, for the commit and for reviewers.
          maxLength: 10000
          minLength: 0
          type:
          - string
          - 'null'
      - description: An admin's reason to pass a freeze or a stop. It is recorded.
        in: query
        name: overrideFreeze
        required: false
        schema:
          description: An admin's reason to pass a freeze or a stop. It is recorded.
          maxLength: 10000
          minLength: 0
          type:
          - string
          - 'null'
      - description: Lets the values that a chart has generated for a Secret be replaced.
        in: query
        name: regenerate
        required: false
        schema:
          description: Lets the values that a chart has generated for a Secret be
            replaced.
          type:
          - boolean
          - 'null'
      responses:
        '200':
          content:
            application/json:
              examples:
                example:
                  $ref: '#/components/examples/WriteResult'
              schema:
                $ref: '#/components/schemas/WriteResult'
            application/yaml:
              schema:
                $ref: '#/components/schemas/WriteResult'
            text/plain:
              schema:
                type: string
          description: Done.
        '202':
          content:
            application/json:
              examples:
                example:
                  $ref: '#/components/examples/WriteResult-202'
              schema:
                $ref: '#/components/schemas/WriteResult'
            application/yaml:
              schema:
                $ref: '#/components/schemas/WriteResult'
            text/plain:
              schema:
                type: string
          description: 'Proposed: it waits for review as a Change.'
          headers:
            Location:
              $ref: '#/components/headers/Location'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '422':
          $ref: '#/components/responses/Problem422'
        '502':
          $ref: '#/components/responses/Problem502'
        '503':
          $ref: '#/components/responses/Problem503'
        default:
          $ref: '#/components/responses/OtherProblem'
      security:
      - token: []
      summary: Resolve waiting Units from current evidence
      tags:
      - Writing
  /api/v1/projects/{project}/environments/{env}/resume:
    post:
      operationId: resume
      parameters:
      - description: The project's name in URLs.
        example: shop
        in: path
        name: project
        required: true
        schema:
          type: string
      - description: The environment's name.
        example: dev
        in: path
        name: env
        required: true
        schema:
          type: string
      - description: Lifts only the holds of this partition.
        in: query
        name: partition
        required: false
        schema:
          type:
          - string
          - 'null'
      - description: Why, for the record.
        in: query
        name: reason
        required: false
        schema:
          maxLength: 10000
          minLength: 0
          type:
          - string
          - 'null'
      responses:
        '200':
          content:
            application/json:
              examples:
                example:
                  $ref: '#/components/examples/ControlStatus'
              schema:
                $ref: '#/components/schemas/ControlStatus'
            application/yaml:
              schema:
                $ref: '#/components/schemas/ControlStatus'
            text/plain:
              schema:
                type: string
          description: Done.
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '422':
          $ref: '#/components/responses/Problem422'
        '502':
          $ref: '#/components/responses/Problem502'
        '503':
          $ref: '#/components/responses/Problem503'
        default:
          $ref: '#/components/responses/OtherProblem'
      security:
      - token: []
      summary: Lift a stop, and the holds on auto-promotion
      tags:
      - Writing
  /api/v1/projects/{project}/environments/{env}/rollback:
    post:
      operationId: rollback
      parameters:
      - description: The project's name in URLs.
        example: shop
        in: path
        name: project
        required: true
        schema:
          type: string
      - description: The environment's name.
        example: dev
        in: path
        name: env
        required: true
        schema:
          type: string
      - description: The earlier desired revision.
        in: query
        name: to
        required: false
        schema:
          type:
          - string
          - 'null'
      - description: An App to roll back, in place of to. Repeatable.
        example:
        - basket
        in: query
        name: app
        required: false
        schema:
          items:
            type: string
          type: array
      - description: 'The Release to restore: its number, or for several Apps such
          as web/17. Default: the one before.'
        in: query
        name: release
        required: false
        schema:
          items:
            type: string
          type: array
      - description: Why, for the record.
        example: Errors at checkout
        in: query
        name: reason
        required: true
        schema:
          maxLength: 10000
          minLength: 0
          type: string
      - description: A Unit's address.
        in: query
        name: unit
        required: false
        schema:
          items:
            type: string
          type: array
      - description: Limits the request to this Stack.
        in: query
        name: stack
        required: false
        schema:
          items:
            type: string
          type: array
      - description: What becomes of the roots that were added since, when the whole
          environment goes back.
        in: query
        name: added
        required: false
        schema:
          enum:
          - keep
          - delete
          type:
          - string
          - 'null'
      - description: Shows the diff, and moves no ref.
        in: query
        name: dryRun
        required: false
        schema:
          description: Shows the diff, and moves no ref.
          type:
          - boolean
          - 'null'
      - description: Refuses the write unless this is the desired branch's head. Forty
          zeros stand for no branch.
        in: query
        name: expectedRevision
        required: false
        schema:
          description: Refuses the write unless this is the desired branch's head.
            Forty zeros stand for no branch.
          type:
          - string
          - 'null'
      - description: Why, for the commit and for reviewers.
        in: query
        name: message
        required: false
        schema:
          description: Why, for the commit and for reviewers.
          maxLength: 10000
          minLength: 0
          type:
          - string
          - 'null'
      - description: An admin's reason to pass a freeze or a stop. It is recorded.
        in: query
        name: overrideFreeze
        required: false
        schema:
          description: An admin's reason to pass a freeze or a stop. It is recorded.
          maxLength: 10000
          minLength: 0
          type:
          - string
          - 'null'
      - description: Lets the values that a chart has generated for a Secret be replaced.
        in: query
        name: regenerate
        required: false
        schema:
          description: Lets the values that a chart has generated for a Secret be
            replaced.
          type:
          - boolean
          - 'null'
      responses:
        '200':
          content:
            application/json:
              examples:
                example:
                  $ref: '#/components/examples/WriteResult'
              schema:
                $ref: '#/components/schemas/WriteResult'
            application/yaml:
              schema:
                $ref: '#/components/schemas/WriteResult'
            text/plain:
              schema:
                type: string
          description: Done.
        '202':
          content:
            application/json:
              examples:
                example:
                  $ref: '#/components/examples/WriteResult-202'
              schema:
                $ref: '#/components/schemas/WriteResult'
            application/yaml:
              schema:
                $ref: '#/components/schemas/WriteResult'
            text/plain:
              schema:
                type: string
          description: 'Proposed: it waits for review as a Change.'
          headers:
            Location:
              $ref: '#/components/headers/Location'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '422':
          $ref: '#/components/responses/Problem422'
        '502':
          $ref: '#/components/responses/Problem502'
        '503':
          $ref: '#/components/responses/Problem503'
        default:
          $ref: '#/components/responses/OtherProblem'
      security:
      - token: []
      summary: Go back to an earlier desired state, or to an App's earlier Release,
        by a new commit
      tags:
      - Writing
  /api/v1/projects/{project}/environments/{env}/runs:
    get:
      operationId: listRuns
      parameters:
      - description: The project's name in URLs.
        example: shop
        in: path
        name: project
        required: true
        schema:
          type: string
      - description: The environment's name.
        example: dev
        in: path
        name: env
        required: true
        schema:
          type: string
      - description: How many to list at most.
        in: query
        name: limit
        required: false
        schema:
          default: 20
          format: int32
          maximum: 100
          minimum: 1
          type: integer
      responses:
        '200':
          content:
            application/json:
              examples:
                example:
                  $ref: '#/components/examples/RunList'
              schema:
                $ref: '#/components/schemas/RunList'
            application/yaml:
              schema:
                $ref: '#/components/schemas/RunList'
            text/plain:
              schema:
                type: string
          description: Done.
          headers:
            Stackgate-Mirror-Age:
              $ref: '#/components/headers/Stackgate-Mirror-Age'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '422':
          $ref: '#/components/responses/Problem422'
        '502':
          $ref: '#/components/responses/Problem502'
        '503':
          $ref: '#/components/responses/Problem503'
        default:
          $ref: '#/components/responses/OtherProblem'
      security:
      - token: []
      summary: List this instance's latest Runs, newest first and without their Units
      tags:
      - Running
  /api/v1/projects/{project}/environments/{env}/runs/{id}:
    get:
      operationId: getRun
      parameters:
      - description: The project's name in URLs.
        example: shop
        in: path
        name: project
        required: true
        schema:
          type: string
      - description: The environment's name.
        example: dev
        in: path
        name: env
        required: true
        schema:
          type: string
      - description: The Run's id.
        example: 20260302-093000751-94c0
        in: path
        name: id
        required: true
        schema:
          type: string
      - description: How many seconds to wait for the Run's end.
        in: query
        name: wait
        required: false
        schema:
          default: 0
          format: int32
          maximum: 3600
          minimum: 0
          type: integer
      responses:
        '200':
          content:
            application/json:
              examples:
                example:
                  $ref: '#/components/examples/Run'
              schema:
                $ref: '#/components/schemas/Run'
            application/yaml:
              schema:
                $ref: '#/components/schemas/Run'
            text/plain:
              schema:
                type: string
          description: Done.
          headers:
            Stackgate-Mirror-Age:
              $ref: '#/components/headers/Stackgate-Mirror-Age'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '422':
          $ref: '#/components/responses/Problem422'
        '502':
          $ref: '#/components/responses/Problem502'
        '503':
          $ref: '#/components/responses/Problem503'
        default:
          $ref: '#/components/responses/OtherProblem'
      security:
      - token: []
      summary: Get a Run, with its progress and each Unit's outcome
      tags:
      - Running
  /api/v1/projects/{project}/environments/{env}/runs/{id}/cancel:
    post:
      operationId: cancelRun
      parameters:
      - description: The project's name in URLs.
        example: shop
        in: path
        name: project
        required: true
        schema:
          type: string
      - description: The environment's name.
        example: dev
        in: path
        name: env
        required: true
        schema:
          type: string
      - description: The Run's id.
        example: 20260302-093000751-94c0
        in: path
        name: id
        required: true
        schema:
          type: string
      responses:
        '200':
          content:
            application/json:
              examples:
                example:
                  $ref: '#/components/examples/Run'
              schema:
                $ref: '#/components/schemas/Run'
            application/yaml:
              schema:
                $ref: '#/components/schemas/Run'
          description: Done.
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '422':
          $ref: '#/components/responses/Problem422'
        '502':
          $ref: '#/components/responses/Problem502'
        '503':
          $ref: '#/components/responses/Problem503'
        default:
          $ref: '#/components/responses/OtherProblem'
      security:
      - token: []
      summary: Cancel a Run, and end its programs
      tags:
      - Running
  /api/v1/projects/{project}/environments/{env}/runs/{id}/log:
    get:
      operationId: getRunLog
      parameters:
      - description: The project's name in URLs.
        example: shop
        in: path
        name: project
        required: true
        schema:
          type: string
      - description: The environment's name.
        example: dev
        in: path
        name: env
        required: true
        schema:
          type: string
      - description: The Run's id.
        example: 20260302-093000751-94c0
        in: path
        name: id
        required: true
        schema:
          type: string
      - description: How many bytes to skip.
        in: query
        name: offset
        required: false
        schema:
          default: 0
          format: int64
          minimum: 0
          type: integer
      responses:
        '200':
          content:
            text/plain:
              examples:
                example:
                  $ref: '#/components/examples/getRunLog-200'
              schema:
                type: string
          description: Done.
          headers:
            Stackgate-Mirror-Age:
              $ref: '#/components/headers/Stackgate-Mirror-Age'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '422':
          $ref: '#/components/responses/Problem422'
        '502':
          $ref: '#/components/responses/Problem502'
        '503':
          $ref: '#/components/responses/Problem503'
        default:
          $ref: '#/components/responses/OtherProblem'
      security:
      - token: []
      summary: Get a Run's log so far, from an offset in bytes
      tags:
      - Running
  /api/v1/projects/{project}/environments/{env}/status:
    get:
      operationId: getStatus
      parameters:
      - description: The project's name in URLs.
        example: shop
        in: path
        name: project
        required: true
        schema:
          type: string
      - description: The environment's name.
        example: dev
        in: path
        name: env
        required: true
        schema:
          type: string
      - description: The partition to write, or to limit the request to.
        in: query
        name: partition
        required: false
        schema:
          type:
          - string
          - 'null'
      - description: Only those in this state.
        in: query
        name: state
        required: false
        schema:
          enum:
          - WAIT
          - READY
          - MATERIALIZED
          - CLEAN
          type:
          - string
          - 'null'
      - description: Only those whose name holds this text.
        in: query
        name: search
        required: false
        schema:
          type:
          - string
          - 'null'
      - description: Items on a page.
        in: query
        name: limit
        required: false
        schema:
          default: 100
          description: Items on a page.
          format: int32
          maximum: 10000
          minimum: 1
          type:
          - integer
          - 'null'
      - description: Where the page starts, from the Link header of the page before.
        in: query
        name: after
        required: false
        schema:
          description: Where the page starts, from the Link header of the page before.
          type:
          - string
          - 'null'
      - description: 'A commit of the desired branch. Default: its head.'
        in: query
        name: desiredRevision
        required: false
        schema:
          description: 'A commit of the desired branch. Default: its head.'
          type:
          - string
          - 'null'
      - description: 'A commit of the observed branch. Default: its head.'
        in: query
        name: observedRevision
        required: false
        schema:
          description: 'A commit of the observed branch. Default: its head.'
          type:
          - string
          - 'null'
      responses:
        '200':
          content:
            application/json:
              examples:
                example:
                  $ref: '#/components/examples/EnvironmentStatus'
              schema:
                $ref: '#/components/schemas/EnvironmentStatus'
            application/yaml:
              schema:
                $ref: '#/components/schemas/EnvironmentStatus'
            text/plain:
              schema:
                type: string
          description: Done.
          headers:
            Link:
              $ref: '#/components/headers/Link'
            Stackgate-Mirror-Age:
              $ref: '#/components/headers/Stackgate-Mirror-Age'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '422':
          $ref: '#/components/responses/Problem422'
        '502':
          $ref: '#/components/responses/Problem502'
        '503':
          $ref: '#/components/responses/Problem503'
        default:
          $ref: '#/components/responses/OtherProblem'
      security:
      - token: []
      summary: Get the state of each Unit, with the reason
      tags:
      - Reading
  /api/v1/projects/{project}/environments/{env}/stop:
    post:
      operationId: stop
      parameters:
      - description: The project's name in URLs.
        example: shop
        in: path
        name: project
        required: true
        schema:
          type: string
      - description: The environment's name.
        example: dev
        in: path
        name: env
        required: true
        schema:
          type: string
      - description: Why, for the record.
        example: Errors at checkout
        in: query
        name: reason
        required: true
        schema:
          maxLength: 10000
          minLength: 0
          type: string
      responses:
        '200':
          content:
            application/json:
              examples:
                example:
                  $ref: '#/components/examples/ControlStatus'
              schema:
                $ref: '#/components/schemas/ControlStatus'
            application/yaml:
              schema:
                $ref: '#/components/schemas/ControlStatus'
            text/plain:
              schema:
                type: string
          description: Done.
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '422':
          $ref: '#/components/responses/Problem422'
        '502':
          $ref: '#/components/responses/Problem502'
        '503':
          $ref: '#/components/responses/Problem503'
        default:
          $ref: '#/components/responses/OtherProblem'
      security:
      - token: []
      summary: Halt writes to the environment until someone resumes it
      tags:
      - Writing
  /api/v1/projects/{project}/environments/{env}/{selector}:
    get:
      operationId: listResources
      parameters:
      - description: The project's name in URLs.
        example: shop
        in: path
        name: project
        required: true
        schema:
          type: string
      - description: The environment's name.
        example: dev
        in: path
        name: env
        required: true
        schema:
          type: string
      - description: A family, such as stacks, stacktemplates or units.
        example: units
        in: path
        name: selector
        required: true
        schema:
          type: string
      - description: The partition to write, or to limit the request to.
        in: query
        name: partition
        required: false
        schema:
          type:
          - string
          - 'null'
      - description: Only what this Unit has produced.
        in: query
        name: producer
        required: false
        schema:
          type:
          - string
          - 'null'
      - description: Only those whose name holds this text.
        in: query
        name: search
        required: false
        schema:
          type:
          - string
          - 'null'
      - description: Items on a page.
        in: query
        name: limit
        required: false
        schema:
          default: 100
          description: Items on a page.
          format: int32
          maximum: 10000
          minimum: 1
          type:
          - integer
          - 'null'
      - description: Where the page starts, from the Link header of the page before.
        in: query
        name: after
        required: false
        schema:
          description: Where the page starts, from the Link header of the page before.
          type:
          - string
          - 'null'
      - description: 'A commit of the desired branch. Default: its head.'
        in: query
        name: desiredRevision
        required: false
        schema:
          description: 'A commit of the desired branch. Default: its head.'
          type:
          - string
          - 'null'
      - description: 'A commit of the observed branch. Default: its head.'
        in: query
        name: observedRevision
        required: false
        schema:
          description: 'A commit of the observed branch. Default: its head.'
          type:
          - string
          - 'null'
      responses:
        '200':
          content:
            application/json:
              examples:
                example:
                  $ref: '#/components/examples/ResourceList'
              schema:
                $ref: '#/components/schemas/ResourceList'
            application/yaml:
              schema:
                $ref: '#/components/schemas/ResourceList'
            text/plain:
              schema:
                type: string
          description: Done.
          headers:
            Link:
              $ref: '#/components/headers/Link'
            Stackgate-Mirror-Age:
              $ref: '#/components/headers/Stackgate-Mirror-Age'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '422':
          $ref: '#/components/responses/Problem422'
        '502':
          $ref: '#/components/responses/Problem502'
        '503':
          $ref: '#/components/responses/Problem503'
        default:
          $ref: '#/components/responses/OtherProblem'
      security:
      - token: []
      summary: List the documents of a family, or of all; with - as the environment,
        across environments
      tags:
      - Reading
  /api/v1/projects/{project}/environments/{env}/{selector}/{address}:
    delete:
      operationId: delete
      parameters:
      - description: The project's name in URLs.
        example: shop
        in: path
        name: project
        required: true
        schema:
          type: string
      - description: The environment's name.
        example: dev
        in: path
        name: env
        required: true
        schema:
          type: string
      - description: A family, such as stacks, stacktemplates or units.
        example: units
        in: path
        name: selector
        required: true
        schema:
          type: string
      - description: A resource's name, or stack/unit for a Stack's Unit.
        example: storefront/web
        in: path
        name: address
        required: true
        schema:
          type: string
      - description: The resource's metadata.uid, so that no later one of the same
          name is hit.
        example: d1-136a399844de42df2b7339bc2640216b
        in: query
        name: uid
        required: true
        schema:
          type: string
      - description: Shows the diff, and moves no ref.
        in: query
        name: dryRun
        required: false
        schema:
          description: Shows the diff, and moves no ref.
          type:
          - boolean
          - 'null'
      - description: Refuses the write unless this is the desired branch's head. Forty
          zeros stand for no branch.
        in: query
        name: expectedRevision
        required: false
        schema:
          description: Refuses the write unless this is the desired branch's head.
            Forty zeros stand for no branch.
          type:
          - string
          - 'null'
      - description: Why, for the commit and for reviewers.
        in: query
        name: message
        required: false
        schema:
          description: Why, for the commit and for reviewers.
          maxLength: 10000
          minLength: 0
          type:
          - string
          - 'null'
      - description: An admin's reason to pass a freeze or a stop. It is recorded.
        in: query
        name: overrideFreeze
        required: false
        schema:
          description: An admin's reason to pass a freeze or a stop. It is recorded.
          maxLength: 10000
          minLength: 0
          type:
          - string
          - 'null'
      - description: Lets the values that a chart has generated for a Secret be replaced.
        in: query
        name: regenerate
        required: false
        schema:
          description: Lets the values that a chart has generated for a Secret be
            replaced.
          type:
          - boolean
          - 'null'
      responses:
        '200':
          content:
            application/json:
              examples:
                example:
                  $ref: '#/components/examples/WriteResult'
              schema:
                $ref: '#/components/schemas/WriteResult'
            application/yaml:
              schema:
                $ref: '#/components/schemas/WriteResult'
            text/plain:
              schema:
                type: string
          description: Done.
        '202':
          content:
            application/json:
              examples:
                example:
                  $ref: '#/components/examples/WriteResult-202'
              schema:
                $ref: '#/components/schemas/WriteResult'
            application/yaml:
              schema:
                $ref: '#/components/schemas/WriteResult'
            text/plain:
              schema:
                type: string
          description: 'Proposed: it waits for review as a Change.'
          headers:
            Location:
              $ref: '#/components/headers/Location'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '422':
          $ref: '#/components/responses/Problem422'
        '502':
          $ref: '#/components/responses/Problem502'
        '503':
          $ref: '#/components/responses/Problem503'
        default:
          $ref: '#/components/responses/OtherProblem'
      security:
      - token: []
      summary: Mark a Stack, StackTemplate or direct Unit for deletion
      tags:
      - Writing
    get:
      operationId: getResource
      parameters:
      - description: The project's name in URLs.
        example: shop
        in: path
        name: project
        required: true
        schema:
          type: string
      - description: The environment's name.
        example: dev
        in: path
        name: env
        required: true
        schema:
          type: string
      - description: A family, such as stacks, stacktemplates or units.
        example: units
        in: path
        name: selector
        required: true
        schema:
          type: string
      - description: A resource's name, or stack/unit for a Stack's Unit.
        example: storefront/web
        in: path
        name: address
        required: true
        schema:
          type: string
      - description: 'A commit of the desired branch. Default: its head.'
        in: query
        name: desiredRevision
        required: false
        schema:
          description: 'A commit of the desired branch. Default: its head.'
          type:
          - string
          - 'null'
      - description: 'A commit of the observed branch. Default: its head.'
        in: query
        name: observedRevision
        required: false
        schema:
          description: 'A commit of the observed branch. Default: its head.'
          type:
          - string
          - 'null'
      responses:
        '200':
          content:
            application/json:
              examples:
                example:
                  $ref: '#/components/examples/getResource-200'
              schema: {}
            application/yaml:
              schema: {}
            text/plain:
              schema:
                type: string
          description: Done.
          headers:
            Git-Blob:
              $ref: '#/components/headers/Git-Blob'
            Stackgate-Mirror-Age:
              $ref: '#/components/headers/Stackgate-Mirror-Age'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '422':
          $ref: '#/components/responses/Problem422'
        '502':
          $ref: '#/components/responses/Problem502'
        '503':
          $ref: '#/components/responses/Problem503'
        default:
          $ref: '#/components/responses/OtherProblem'
      security:
      - token: []
      summary: Get a stored document; as YAML, its exact bytes. Across environments,
        a list
      tags:
      - Reading
  /api/v1/projects/{project}/environments/{env}/{type}:
    post:
      operationId: startRun
      parameters:
      - description: The project's name in URLs.
        example: shop
        in: path
        name: project
        required: true
        schema:
          type: string
      - description: The environment's name.
        example: dev
        in: path
        name: env
        required: true
        schema:
          type: string
      - description: What the Run does.
        example: plan
        in: path
        name: type
        required: true
        schema:
          enum:
          - reconcile
          - plan
          - verify
          - converge
          type: string
      - description: 'A Unit''s address or a Stack''s name. Default: all.'
        in: query
        name: unit
        required: false
        schema:
          description: 'A Unit''s address or a Stack''s name. Default: all.'
          items:
            description: 'A Unit''s address or a Stack''s name. Default: all.'
            type: string
          type:
          - array
          - 'null'
      - description: The partition to write, or to limit the request to.
        in: query
        name: partition
        required: false
        schema:
          type:
          - string
          - 'null'
      - description: 'With reconcile and unit, for admins: takes the fields that other
          managers hold.'
        in: query
        name: takeOver
        required: false
        schema:
          description: 'With reconcile and unit, for admins: takes the fields that
            other managers hold.'
          type:
          - boolean
          - 'null'
      - description: How many seconds to wait for the Run's end.
        in: query
        name: wait
        required: false
        schema:
          default: 0
          format: int32
          maximum: 3600
          minimum: 0
          type: integer
      responses:
        '200':
          content:
            application/json:
              examples:
                example:
                  $ref: '#/components/examples/Run'
              schema:
                $ref: '#/components/schemas/Run'
            application/yaml:
              schema:
                $ref: '#/components/schemas/Run'
            text/plain:
              schema:
                type: string
          description: Done.
          headers:
            Location:
              $ref: '#/components/headers/Location'
        '202':
          content:
            application/json:
              examples:
                example:
                  $ref: '#/components/examples/Run-202'
              schema:
                $ref: '#/components/schemas/Run'
            application/yaml:
              schema:
                $ref: '#/components/schemas/Run'
            text/plain:
              schema:
                type: string
          description: 'Started: it has not ended yet.'
          headers:
            Location:
              $ref: '#/components/headers/Location'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '422':
          $ref: '#/components/responses/Problem422'
        '502':
          $ref: '#/components/responses/Problem502'
        '503':
          $ref: '#/components/responses/Problem503'
        default:
          $ref: '#/components/responses/OtherProblem'
      security:
      - token: []
      summary: Start a Run. With wait, the reply is 200 if it ends within that many
        seconds, and otherwise 202
      tags:
      - Running
  /api/v1/projects/{project}/fleets/down:
    post:
      operationId: takeFleetDown
      parameters:
      - description: The project's name in URLs.
        example: shop
        in: path
        name: project
        required: true
        schema:
          type: string
      - description: The path of its manifest in the repository, or the name of one
          in fleets/.
        in: query
        name: file
        required: false
        schema:
          description: The path of its manifest in the repository, or the name of
            one in fleets/.
          type:
          - string
          - 'null'
      - description: The name of a fleet that is up.
        in: query
        name: name
        required: false
        schema:
          description: The name of a fleet that is up.
          type:
          - string
          - 'null'
      - description: 'The commit, branch or tag in which paths are looked up. Default:
          the default branch''s head.'
        in: query
        name: revision
        required: false
        schema:
          description: 'The commit, branch or tag in which paths are looked up. Default:
            the default branch''s head.'
          type:
          - string
          - 'null'
      - description: Shows each cluster's diff, and moves no ref.
        in: query
        name: dryRun
        required: false
        schema:
          description: Shows each cluster's diff, and moves no ref.
          type:
          - boolean
          - 'null'
      - description: Why, for the commits and for reviewers.
        in: query
        name: message
        required: false
        schema:
          description: Why, for the commits and for reviewers.
          maxLength: 10000
          minLength: 0
          type:
          - string
          - 'null'
      - description: An admin's reason to pass a freeze or a stop. It is recorded.
        in: query
        name: overrideFreeze
        required: false
        schema:
          description: An admin's reason to pass a freeze or a stop. It is recorded.
          maxLength: 10000
          minLength: 0
          type:
          - string
          - 'null'
      requestBody:
        content:
          application/yaml:
            examples:
              example:
                $ref: '#/components/examples/takeFleetDown'
            schema:
              type: string
        description: The manifest, unless a parameter names it.
      responses:
        '200':
          content:
            application/json:
              examples:
                example:
                  $ref: '#/components/examples/FleetResult'
              schema:
                $ref: '#/components/schemas/FleetResult'
            application/yaml:
              schema:
                $ref: '#/components/schemas/FleetResult'
            text/plain:
              schema:
                type: string
          description: Done.
        '202':
          content:
            application/json:
              examples:
                example:
                  $ref: '#/components/examples/FleetResult-202'
              schema:
                $ref: '#/components/schemas/FleetResult'
            application/yaml:
              schema:
                $ref: '#/components/schemas/FleetResult'
            text/plain:
              schema:
                type: string
          description: 'Proposed: a cluster''s part waits for review as a Change.'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '422':
          $ref: '#/components/responses/Problem422'
        '502':
          $ref: '#/components/responses/Problem502'
        '503':
          $ref: '#/components/responses/Problem503'
        default:
          $ref: '#/components/responses/OtherProblem'
      security:
      - token: []
      summary: Mark all that a fleet has applied for deletion
      tags:
      - Fleets
  /api/v1/projects/{project}/fleets/plan:
    post:
      operationId: planFleet
      parameters:
      - description: The project's name in URLs.
        example: shop
        in: path
        name: project
        required: true
        schema:
          type: string
      - description: The path of its manifest in the repository, or the name of one
          in fleets/.
        in: query
        name: file
        required: false
        schema:
          description: The path of its manifest in the repository, or the name of
            one in fleets/.
          type:
          - string
          - 'null'
      - description: The name of a fleet that is up.
        in: query
        name: name
        required: false
        schema:
          description: The name of a fleet that is up.
          type:
          - string
          - 'null'
      - description: 'The commit, branch or tag in which paths are looked up. Default:
          the default branch''s head.'
        in: query
        name: revision
        required: false
        schema:
          description: 'The commit, branch or tag in which paths are looked up. Default:
            the default branch''s head.'
          type:
          - string
          - 'null'
      requestBody:
        content:
          application/yaml:
            examples:
              example:
                $ref: '#/components/examples/planFleet'
            schema:
              type: string
        description: The manifest, unless a parameter names it.
      responses:
        '200':
          content:
            application/json:
              examples:
                example:
                  $ref: '#/components/examples/FleetPlan'
              schema:
                $ref: '#/components/schemas/FleetPlan'
            application/yaml:
              schema:
                $ref: '#/components/schemas/FleetPlan'
            text/plain:
              schema:
                type: string
          description: Done.
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '422':
          $ref: '#/components/responses/Problem422'
        '502':
          $ref: '#/components/responses/Problem502'
        '503':
          $ref: '#/components/responses/Problem503'
        default:
          $ref: '#/components/responses/OtherProblem'
      security:
      - token: []
      summary: Expand a fleet into its components and clusters, and write nothing
      tags:
      - Fleets
  /api/v1/projects/{project}/fleets/rollout:
    post:
      operationId: rollFleetOut
      parameters:
      - description: The project's name in URLs.
        example: shop
        in: path
        name: project
        required: true
        schema:
          type: string
      - description: The path of its manifest in the repository, or the name of one
          in fleets/.
        in: query
        name: file
        required: false
        schema:
          description: The path of its manifest in the repository, or the name of
            one in fleets/.
          type:
          - string
          - 'null'
      - description: The name of a fleet that is up.
        in: query
        name: name
        required: false
        schema:
          description: The name of a fleet that is up.
          type:
          - string
          - 'null'
      - description: 'The commit, branch or tag in which paths are looked up. Default:
          the default branch''s head.'
        in: query
        name: revision
        required: false
        schema:
          description: 'The commit, branch or tag in which paths are looked up. Default:
            the default branch''s head.'
          type:
          - string
          - 'null'
      - description: Limits the request to this Stack.
        in: query
        name: stack
        required: false
        schema:
          type:
          - string
          - 'null'
      - description: Goes on to each further wave as soon as the one before is proven.
        in: query
        name: automatic
        required: false
        schema:
          default: false
          type: boolean
      - description: Shows each cluster's diff, and moves no ref.
        in: query
        name: dryRun
        required: false
        schema:
          description: Shows each cluster's diff, and moves no ref.
          type:
          - boolean
          - 'null'
      - description: Why, for the commits and for reviewers.
        in: query
        name: message
        required: false
        schema:
          description: Why, for the commits and for reviewers.
          maxLength: 10000
          minLength: 0
          type:
          - string
          - 'null'
      - description: An admin's reason to pass a freeze or a stop. It is recorded.
        in: query
        name: overrideFreeze
        required: false
        schema:
          description: An admin's reason to pass a freeze or a stop. It is recorded.
          maxLength: 10000
          minLength: 0
          type:
          - string
          - 'null'
      requestBody:
        content:
          application/yaml:
            examples:
              example:
                $ref: '#/components/examples/rollFleetOut'
            schema:
              type: string
        description: The manifest, unless a parameter names it.
      responses:
        '200':
          content:
            application/json:
              examples:
                example:
                  $ref: '#/components/examples/FleetResult'
              schema:
                $ref: '#/components/schemas/FleetResult'
            application/yaml:
              schema:
                $ref: '#/components/schemas/FleetResult'
            text/plain:
              schema:
                type: string
          description: Done.
        '202':
          content:
            application/json:
              examples:
                example:
                  $ref: '#/components/examples/FleetResult-202'
              schema:
                $ref: '#/components/schemas/FleetResult'
            application/yaml:
              schema:
                $ref: '#/components/schemas/FleetResult'
            text/plain:
              schema:
                type: string
          description: 'Proposed: a cluster''s part waits for review as a Change.'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '422':
          $ref: '#/components/responses/Problem422'
        '502':
          $ref: '#/components/responses/Problem502'
        '503':
          $ref: '#/components/responses/Problem503'
        default:
          $ref: '#/components/responses/OtherProblem'
      security:
      - token: []
      summary: Open the next wave of each stack that has changed
      tags:
      - Fleets
  /api/v1/projects/{project}/fleets/status:
    get:
      operationId: getFleetStatus
      parameters:
      - description: The project's name in URLs.
        example: shop
        in: path
        name: project
        required: true
        schema:
          type: string
      - description: The path of its manifest in the repository, or the name of one
          in fleets/.
        in: query
        name: file
        required: false
        schema:
          description: The path of its manifest in the repository, or the name of
            one in fleets/.
          type:
          - string
          - 'null'
      - description: The name of a fleet that is up.
        in: query
        name: name
        required: false
        schema:
          description: The name of a fleet that is up.
          type:
          - string
          - 'null'
      - description: 'The commit, branch or tag in which paths are looked up. Default:
          the default branch''s head.'
        in: query
        name: revision
        required: false
        schema:
          description: 'The commit, branch or tag in which paths are looked up. Default:
            the default branch''s head.'
          type:
          - string
          - 'null'
      responses:
        '200':
          content:
            application/json:
              examples:
                example:
                  $ref: '#/components/examples/FleetStatus'
              schema:
                $ref: '#/components/schemas/FleetStatus'
            application/yaml:
              schema:
                $ref: '#/components/schemas/FleetStatus'
            text/plain:
              schema:
                type: string
          description: Done.
          headers:
            Stackgate-Mirror-Age:
              $ref: '#/components/headers/Stackgate-Mirror-Age'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '422':
          $ref: '#/components/responses/Problem422'
        '502':
          $ref: '#/components/responses/Problem502'
        '503':
          $ref: '#/components/responses/Problem503'
        default:
          $ref: '#/components/responses/OtherProblem'
      security:
      - token: []
      summary: What needs attention in one fleet, or in all
      tags:
      - Fleets
  /api/v1/projects/{project}/fleets/stop:
    post:
      operationId: stopFleetRollout
      parameters:
      - description: The project's name in URLs.
        example: shop
        in: path
        name: project
        required: true
        schema:
          type: string
      - description: The path of its manifest in the repository, or the name of one
          in fleets/.
        in: query
        name: file
        required: false
        schema:
          description: The path of its manifest in the repository, or the name of
            one in fleets/.
          type:
          - string
          - 'null'
      - description: The name of a fleet that is up.
        in: query
        name: name
        required: false
        schema:
          description: The name of a fleet that is up.
          type:
          - string
          - 'null'
      - description: 'The commit, branch or tag in which paths are looked up. Default:
          the default branch''s head.'
        in: query
        name: revision
        required: false
        schema:
          description: 'The commit, branch or tag in which paths are looked up. Default:
            the default branch''s head.'
          type:
          - string
          - 'null'
      - description: Limits the request to this Stack.
        in: query
        name: stack
        required: false
        schema:
          type:
          - string
          - 'null'
      - description: Shows each cluster's diff, and moves no ref.
        in: query
        name: dryRun
        required: false
        schema:
          description: Shows each cluster's diff, and moves no ref.
          type:
          - boolean
          - 'null'
      - description: Why, for the commits and for reviewers.
        in: query
        name: message
        required: false
        schema:
          description: Why, for the commits and for reviewers.
          maxLength: 10000
          minLength: 0
          type:
          - string
          - 'null'
      - description: An admin's reason to pass a freeze or a stop. It is recorded.
        in: query
        name: overrideFreeze
        required: false
        schema:
          description: An admin's reason to pass a freeze or a stop. It is recorded.
          maxLength: 10000
          minLength: 0
          type:
          - string
          - 'null'
      requestBody:
        content:
          application/yaml:
            examples:
              example:
                $ref: '#/components/examples/stopFleetRollout'
            schema:
              type: string
        description: The manifest, unless a parameter names it.
      responses:
        '200':
          content:
            application/json:
              examples:
                example:
                  $ref: '#/components/examples/FleetResult'
              schema:
                $ref: '#/components/schemas/FleetResult'
            application/yaml:
              schema:
                $ref: '#/components/schemas/FleetResult'
            text/plain:
              schema:
                type: string
          description: Done.
        '202':
          content:
            application/json:
              examples:
                example:
                  $ref: '#/components/examples/FleetResult-202'
              schema:
                $ref: '#/components/schemas/FleetResult'
            application/yaml:
              schema:
                $ref: '#/components/schemas/FleetResult'
            text/plain:
              schema:
                type: string
          description: 'Proposed: a cluster''s part waits for review as a Change.'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '422':
          $ref: '#/components/responses/Problem422'
        '502':
          $ref: '#/components/responses/Problem502'
        '503':
          $ref: '#/components/responses/Problem503'
        default:
          $ref: '#/components/responses/OtherProblem'
      security:
      - token: []
      summary: End a fleet's automatic rollouts, and withdraw their open Changes
      tags:
      - Fleets
  /api/v1/projects/{project}/fleets/up:
    post:
      operationId: bringFleetUp
      parameters:
      - description: The project's name in URLs.
        example: shop
        in: path
        name: project
        required: true
        schema:
          type: string
      - description: The path of its manifest in the repository, or the name of one
          in fleets/.
        in: query
        name: file
        required: false
        schema:
          description: The path of its manifest in the repository, or the name of
            one in fleets/.
          type:
          - string
          - 'null'
      - description: The name of a fleet that is up.
        in: query
        name: name
        required: false
        schema:
          description: The name of a fleet that is up.
          type:
          - string
          - 'null'
      - description: 'The commit, branch or tag in which paths are looked up. Default:
          the default branch''s head.'
        in: query
        name: revision
        required: false
        schema:
          description: 'The commit, branch or tag in which paths are looked up. Default:
            the default branch''s head.'
          type:
          - string
          - 'null'
      - description: Shows each cluster's diff, and moves no ref.
        in: query
        name: dryRun
        required: false
        schema:
          description: Shows each cluster's diff, and moves no ref.
          type:
          - boolean
          - 'null'
      - description: Why, for the commits and for reviewers.
        in: query
        name: message
        required: false
        schema:
          description: Why, for the commits and for reviewers.
          maxLength: 10000
          minLength: 0
          type:
          - string
          - 'null'
      - description: An admin's reason to pass a freeze or a stop. It is recorded.
        in: query
        name: overrideFreeze
        required: false
        schema:
          description: An admin's reason to pass a freeze or a stop. It is recorded.
          maxLength: 10000
          minLength: 0
          type:
          - string
          - 'null'
      requestBody:
        content:
          application/yaml:
            examples:
              example:
                $ref: '#/components/examples/bringFleetUp'
            schema:
              type: string
        description: The manifest, unless a parameter names it.
      responses:
        '200':
          content:
            application/json:
              examples:
                example:
                  $ref: '#/components/examples/FleetResult'
              schema:
                $ref: '#/components/schemas/FleetResult'
            application/yaml:
              schema:
                $ref: '#/components/schemas/FleetResult'
            text/plain:
              schema:
                type: string
          description: Done.
        '202':
          content:
            application/json:
              examples:
                example:
                  $ref: '#/components/examples/FleetResult-202'
              schema:
                $ref: '#/components/schemas/FleetResult'
            application/yaml:
              schema:
                $ref: '#/components/schemas/FleetResult'
            text/plain:
              schema:
                type: string
          description: 'Proposed: a cluster''s part waits for review as a Change.'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '422':
          $ref: '#/components/responses/Problem422'
        '502':
          $ref: '#/components/responses/Problem502'
        '503':
          $ref: '#/components/responses/Problem503'
        default:
          $ref: '#/components/responses/OtherProblem'
      security:
      - token: []
      summary: Certify what lands on each cluster, and apply it
      tags:
      - Fleets
  /api/v1/projects/{project}/health:
    get:
      operationId: getProjectHealth
      parameters:
      - description: The project's name in URLs.
        example: shop
        in: path
        name: project
        required: true
        schema:
          type: string
      responses:
        '200':
          content:
            application/json:
              examples:
                example:
                  $ref: '#/components/examples/ProjectHealth'
              schema:
                $ref: '#/components/schemas/ProjectHealth'
            application/yaml:
              schema:
                $ref: '#/components/schemas/ProjectHealth'
          description: Done.
          headers:
            Stackgate-Mirror-Age:
              $ref: '#/components/headers/Stackgate-Mirror-Age'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '422':
          $ref: '#/components/responses/Problem422'
        '502':
          $ref: '#/components/responses/Problem502'
        '503':
          $ref: '#/components/responses/Problem503'
        default:
          $ref: '#/components/responses/OtherProblem'
      security:
      - token: []
      summary: Tell whether a project can be used, and what is wrong with it
      tags:
      - Projects
  /api/v1/projects/{project}/preview:
    post:
      operationId: preview
      parameters:
      - description: The project's name in URLs.
        example: shop
        in: path
        name: project
        required: true
        schema:
          type: string
      - description: The branch, tag or commit to preview.
        example: main
        in: query
        name: revision
        required: true
        schema:
          type: string
      responses:
        '200':
          content:
            application/json:
              examples:
                example:
                  $ref: '#/components/examples/Preview'
              schema:
                $ref: '#/components/schemas/Preview'
            application/yaml:
              schema:
                $ref: '#/components/schemas/Preview'
            text/plain:
              schema:
                type: string
          description: Done.
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '422':
          $ref: '#/components/responses/Problem422'
        '502':
          $ref: '#/components/responses/Problem502'
        '503':
          $ref: '#/components/responses/Problem503'
        default:
          $ref: '#/components/responses/OtherProblem'
      security:
      - token: []
      summary: Validate a commit, and show what it would change in each environment.
        It writes nothing
      tags:
      - Apps
  /schemas:
    get:
      operationId: listSchemas
      responses:
        '200':
          content:
            application/json:
              examples:
                example:
                  $ref: '#/components/examples/listSchemas-200'
              schema:
                additionalProperties:
                  type: string
                type: object
            application/yaml:
              schema:
                additionalProperties:
                  type: string
                type: object
          description: Done.
        '404':
          $ref: '#/components/responses/Problem404'
        default:
          $ref: '#/components/responses/OtherProblem'
      security: []
      summary: List the URL of each authored kind's JSON Schema
      tags:
      - Schemas
  /schemas/{kind}.json:
    get:
      operationId: getSchema
      parameters:
      - description: An authored kind.
        example: Stack
        in: path
        name: kind
        required: true
        schema:
          type: string
      responses:
        '200':
          content:
            application/json:
              examples:
                example:
                  $ref: '#/components/examples/getSchema-200'
              schema:
                type: object
            application/yaml:
              schema:
                type: object
          description: Done.
        '404':
          $ref: '#/components/responses/Problem404'
        default:
          $ref: '#/components/responses/OtherProblem'
      security: []
      summary: Get the JSON Schema of an authored kind
      tags:
      - Schemas
security:
- token: []
servers:
- url: /
