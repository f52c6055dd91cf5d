components:
  schemas:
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
            $ref: '#/components/schemas/Objection'
          type: array
        recordedDigest:
          type: string
        resolved:
          items:
            type: string
          type: array
      type: object
    AutoPromotionStatus:
      properties:
        change:
          type: string
        files:
          items:
            type: string
          type: array
        from:
          type: string
        partition:
          type: string
        promotedAt:
          format: date-time
          type: string
        sourceDesiredRevision:
          type: string
        waitsFor:
          type: string
      type: object
    Cell:
      properties:
        behind:
          type: boolean
        change:
          type: string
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
    Certification:
      properties:
        certified:
          type: boolean
        checks:
          items:
            $ref: '#/components/schemas/Result'
          type: array
        components:
          items:
            $ref: '#/components/schemas/Summary'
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
        approvals:
          items:
            $ref: '#/components/schemas/Review'
          type: array
        baseRevision:
          type: string
        blockedBy:
          items:
            type: string
          type: array
        createdAt:
          format: date-time
          type: string
        ending:
          $ref: '#/components/schemas/Ending'
        environment:
          type: string
        findings:
          items:
            $ref: '#/components/schemas/Finding'
          type: array
        findingsBlock:
          type: boolean
        freezeOverride:
          $ref: '#/components/schemas/Waiver'
        id:
          type: string
        landedRevision:
          type: string
        message:
          type: string
        operation:
          type: string
        partitions:
          items:
            type: string
          type: array
        ref:
          type: string
        reviews:
          items:
            $ref: '#/components/schemas/Review'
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
        warnings:
          items:
            type: string
          type: array
      type: object
    ChangeList:
      properties:
        items:
          items:
            $ref: '#/components/schemas/Change'
          type: array
        next:
          type: string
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
          $ref: '#/components/schemas/Frozen'
        hold:
          $ref: '#/components/schemas/Intervention'
        nextFreeze:
          $ref: '#/components/schemas/Frozen'
        soak:
          type: string
        stop:
          $ref: '#/components/schemas/Intervention'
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
    Ending:
      properties:
        by:
          $ref: '#/components/schemas/Person'
        comment:
          type: string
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
        time:
          format: date-time
          type: string
      type: object
    EnvironmentList:
      properties:
        items:
          items:
            $ref: '#/components/schemas/EnvironmentSummary'
          type: array
      type: object
    EnvironmentSummary:
      properties:
        allowedSources:
          items:
            type: string
          type: array
        changeGate:
          type: string
        counts:
          $ref: '#/components/schemas/Counts'
        desiredRef:
          type: string
        desiredRevision:
          type: string
        fault:
          type: string
        name:
          type: string
        observedRef:
          type: string
        observedRevision:
          type: string
      type: object
    Fault:
      properties:
        column:
          format: int32
          type: integer
        file:
          type: string
        line:
          format: int32
          type: integer
        message:
          type: string
        pointer:
          type: string
      type: object
    Field:
      properties:
        after:
          type: string
        before:
          type: string
        noise:
          type: boolean
        path:
          type: string
      type: object
    Finalized:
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
          type: string
        message:
          type: string
        missing:
          type: string
        object:
          type: string
        path:
          type: string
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
            $ref: '#/components/schemas/Site'
          type: array
        deployments:
          items:
            $ref: '#/components/schemas/Cell'
          type: array
        fleets:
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
    Frozen:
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
          type: string
      type: object
    History:
      properties:
        items:
          items:
            $ref: '#/components/schemas/HistoryEntry'
          type: array
        next:
          type: string
      type: object
    HistoryEntry:
      properties:
        approvals:
          items:
            $ref: '#/components/schemas/Review'
          type: array
        approvedBy:
          items:
            type: string
          type: array
        author:
          type: string
        change:
          type: string
        changeState:
          enum:
          - open
          - stale
          - landed
          - rejected
          - withdrawn
          - bypassed
          type: string
        message:
          type: string
        operation:
          type: string
        parent:
          type: string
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
        verified:
          type: boolean
      type: object
    Holder:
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
    Inspection:
      properties:
        authentication:
          enum:
          - CURRENT
          - STALE
          - ORPHAN
          type: string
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
    Item:
      properties:
        address:
          $ref: '#/components/schemas/ItemAddress'
        document: {}
        inspection:
          $ref: '#/components/schemas/Inspection'
        provenance:
          $ref: '#/components/schemas/Provenance'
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
          type: string
        qualifiedName:
          type: string
        scope:
          type: string
      type: object
    Judged:
      properties:
        checks:
          items:
            $ref: '#/components/schemas/Judgement'
          type: array
        compositionDigest:
          type: string
        members:
          items:
            $ref: '#/components/schemas/Pin'
          type: array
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
    LeaseList:
      properties:
        items:
          items:
            $ref: '#/components/schemas/Holder'
          type: array
      type: object
    Lineage:
      properties:
        steps:
          items:
            $ref: '#/components/schemas/Step'
          type: array
      type: object
    Link:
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
    Objection:
      properties:
        check:
          type: string
        finding:
          $ref: '#/components/schemas/Finding'
        message:
          type: string
        reason:
          type: string
      type: object
    Outcome:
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
    Part:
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
            $ref: '#/components/schemas/Field'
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
    Person:
      properties:
        id:
          type: string
        name:
          type: string
      type: object
    Pin:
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
          type: string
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
          type: string
        stack:
          type: string
        team:
          type: string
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
          type: string
        status:
          type: string
      type: object
    Problem:
      properties:
        code:
          type: string
        detail:
          type: string
        errors:
          items:
            $ref: '#/components/schemas/Fault'
          type: array
        status:
          format: int32
          type: integer
        title:
          type: string
        type:
          type: string
      type: object
    Product:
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
    Progress:
      properties:
        done:
          format: int32
          type: integer
        total:
          format: int32
          type: integer
      type: object
    ProjectHealth:
      properties:
        mirrorAgeSeconds:
          format: int64
          type: integer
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
    Proof:
      properties:
        artifacts:
          items:
            $ref: '#/components/schemas/Product'
          type: array
        observedAt:
          type: string
        observedRevision:
          type: string
      type: object
    Provenance:
      properties:
        environment:
          type: string
        path:
          type: string
        plane:
          type: string
        ref:
          type: string
        revision:
          type: string
      type: object
    Published:
      properties:
        components:
          items:
            $ref: '#/components/schemas/Summary'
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
    Recorded:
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
          $ref: '#/components/schemas/WriteResult'
        revision:
          type: string
        warnings:
          items:
            type: string
          type: array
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
    ReportBody:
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
            $ref: '#/components/schemas/Part'
          type: array
      type: object
    ResourceList:
      properties:
        apiVersion:
          type: string
        items:
          items:
            $ref: '#/components/schemas/Item'
          type: array
        kind:
          type: string
        metadata:
          additionalProperties:
            type: string
          type: object
      type: object
    Result:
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
    Review:
      properties:
        comment:
          type: string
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
    Rollout:
      properties:
        automatic:
          type: boolean
        fleet:
          type: string
        outstanding:
          type: boolean
        stack:
          type: string
        waves:
          items:
            $ref: '#/components/schemas/Wave'
          type: array
      type: object
    Run:
      properties:
        createdAt:
          format: date-time
          type: string
        desiredRevision:
          type: string
        endedAt:
          format: date-time
          type: string
        environment:
          type: string
        id:
          type: string
        partition:
          type: string
        progress:
          $ref: '#/components/schemas/Progress'
        reason:
          type: string
        requestedBy:
          type: string
        result:
          enum:
          - clean
          - waiting
          - drifted
          - failed
          - cancelled
          type: string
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
            $ref: '#/components/schemas/Run'
          type: array
      type: object
    Sandbox:
      properties:
        components:
          items:
            $ref: '#/components/schemas/Summary'
          type: array
        hubObjects:
          items:
            type: string
          type: array
        name:
          type: string
        objectCount:
          format: int32
          type: integer
        yaml:
          type: string
      type: object
    Site:
      properties:
        fleet:
          type: string
        gated:
          type: boolean
        name:
          type: string
        phase:
          type: string
        sandbox:
          type: boolean
      type: object
    Source:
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
          type: string
      type: object
    Spec:
      properties:
        source:
          $ref: '#/components/schemas/Source'
        specificationRevision:
          type: string
      type: object
    Status:
      properties:
        counts:
          $ref: '#/components/schemas/Counts'
        desiredRevision:
          type: string
        environment:
          type: string
        next:
          type: string
        observedRevision:
          type: string
        units:
          items:
            $ref: '#/components/schemas/UnitStatus'
          type: array
      type: object
    Step:
      properties:
        commit:
          $ref: '#/components/schemas/HistoryEntry'
        environment:
          type: string
        from:
          items:
            $ref: '#/components/schemas/Link'
          type: array
        id:
          format: int32
          type: integer
        kind:
          type: string
        promotion:
          $ref: '#/components/schemas/Spec'
        receipt:
          $ref: '#/components/schemas/Proof'
        sourceRevision:
          type: string
        unit:
          type: string
      type: object
    Summary:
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
          type: integer
        plane:
          enum:
          - hub
          - mgmt
          - workload
          type: string
        source:
          type: string
      type: object
    Title:
      properties:
        name:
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
          type: string
        lastOutcome:
          $ref: '#/components/schemas/Outcome'
        observation:
          enum:
          - CURRENT
          - STALE
          - MISSING
          - TAMPERED
          - N/A
          type: string
        partition:
          type: string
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
          type: string
        waitsFor:
          items:
            type: string
          type: array
      type: object
    Verdict:
      properties:
        apiVersion:
          type: string
        kind:
          type: string
        metadata:
          $ref: '#/components/schemas/Title'
        spec:
          $ref: '#/components/schemas/Judged'
      type: object
    Waiver:
      properties:
        by:
          $ref: '#/components/schemas/Person'
        frozenUntil:
          format: date-time
          type: string
        reason:
          type: string
        stoppedAt:
          format: date-time
          type: string
        time:
          format: date-time
          type: string
      type: object
    Wave:
      properties:
        clusters:
          items:
            $ref: '#/components/schemas/Step'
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
    WriteResult:
      properties:
        change:
          type: string
        diff:
          $ref: '#/components/schemas/DiffPage'
        environment:
          type: string
        findings:
          items:
            $ref: '#/components/schemas/Finding'
          type: array
        outcome:
          enum:
          - committed
          - unchanged
          - dry-run
          - proposed
          type: string
        ref:
          type: string
        resources:
          items:
            $ref: '#/components/schemas/ResourceChange'
          type: array
        revision:
          type: string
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
            application/json:
              schema:
                type: string
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: A problem, with every fault that was found.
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
              schema:
                $ref: '#/components/schemas/ProjectList'
          description: Done.
        default:
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: A problem, with every fault that was found.
      summary: List the projects that the caller may read
      tags:
      - Projects
  /api/v1/projects/{project}:
    get:
      operationId: getProject
      parameters:
      - in: path
        name: project
        required: true
        schema:
          type: string
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ProjectInfo'
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: A problem, with every fault that was found.
      summary: Get a project
      tags:
      - Projects
    put:
      operationId: putProject
      parameters:
      - in: path
        name: project
        required: true
        schema:
          type: string
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ProjectInfo'
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: A problem, with every fault that was found.
      summary: Create an empty hosted project
      tags:
      - Projects
  /api/v1/projects/{project}/changes:
    get:
      operationId: listChanges
      parameters:
      - in: path
        name: project
        required: true
        schema:
          type: string
      - in: query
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
      - in: query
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
              schema:
                $ref: '#/components/schemas/ChangeList'
          description: Done.
        default:
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: A problem, with every fault that was found.
      summary: List Changes, newest first
      tags:
      - Reviewing
  /api/v1/projects/{project}/changes/{id}:
    get:
      operationId: getChange
      parameters:
      - in: path
        name: project
        required: true
        schema:
          type: string
      - in: path
        name: id
        required: true
        schema:
          type: string
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Change'
          description: Done.
        default:
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: A problem, with every fault that was found.
      summary: Get a Change, with what blocks it and what the caller may do
      tags:
      - Reviewing
  /api/v1/projects/{project}/changes/{id}/approve:
    post:
      operationId: approveChange
      parameters:
      - in: path
        name: project
        required: true
        schema:
          type: string
      - in: path
        name: id
        required: true
        schema:
          type: string
      - in: query
        name: revision
        required: true
        schema:
          type: string
      - in: query
        name: comment
        required: false
        schema:
          maxLength: 10000
          minLength: 0
          type:
          - string
          - 'null'
      - in: query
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
              schema:
                $ref: '#/components/schemas/Change'
          description: Done.
        default:
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: A problem, with every fault that was found.
      summary: Approve the candidate that the reviewer has seen; the last approval
        lands it
      tags:
      - Reviewing
  /api/v1/projects/{project}/changes/{id}/diff:
    get:
      operationId: getChangeDiff
      parameters:
      - in: path
        name: project
        required: true
        schema:
          type: string
      - in: path
        name: id
        required: true
        schema:
          type: string
      - in: query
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
              schema:
                $ref: '#/components/schemas/DiffPage'
          description: Done.
        default:
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: A problem, with every fault that was found.
      summary: Get exactly what a Change changes
      tags:
      - Reviewing
  /api/v1/projects/{project}/changes/{id}/override-freeze:
    post:
      operationId: overrideFreezeForChange
      parameters:
      - in: path
        name: project
        required: true
        schema:
          type: string
      - in: path
        name: id
        required: true
        schema:
          type: string
      - in: query
        name: revision
        required: true
        schema:
          type: string
      - in: query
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
              schema:
                $ref: '#/components/schemas/Change'
          description: Done.
        default:
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: A problem, with every fault that was found.
      summary: As an admin, let a Change land in the freeze or the stop that is in
        force
      tags:
      - Reviewing
  /api/v1/projects/{project}/changes/{id}/refresh:
    post:
      operationId: refreshChange
      parameters:
      - in: path
        name: project
        required: true
        schema:
          type: string
      - in: path
        name: id
        required: true
        schema:
          type: string
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Change'
          description: Done.
        default:
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: A problem, with every fault that was found.
      summary: Work a Change's request out again on the current state
      tags:
      - Reviewing
  /api/v1/projects/{project}/changes/{id}/reject:
    post:
      operationId: rejectChange
      parameters:
      - in: path
        name: project
        required: true
        schema:
          type: string
      - in: path
        name: id
        required: true
        schema:
          type: string
      - in: query
        name: revision
        required: false
        schema:
          type:
          - string
          - 'null'
      - in: query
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
              schema:
                $ref: '#/components/schemas/Change'
          description: Done.
        default:
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: A problem, with every fault that was found.
      summary: Reject a Change, which ends it
      tags:
      - Reviewing
  /api/v1/projects/{project}/changes/{id}/withdraw:
    post:
      operationId: withdrawChange
      parameters:
      - in: path
        name: project
        required: true
        schema:
          type: string
      - in: path
        name: id
        required: true
        schema:
          type: string
      - in: query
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
              schema:
                $ref: '#/components/schemas/Change'
          description: Done.
        default:
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: A problem, with every fault that was found.
      summary: Withdraw one's own Change
      tags:
      - Reviewing
  /api/v1/projects/{project}/compositions/certify:
    post:
      operationId: certify
      parameters:
      - in: path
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
            schema:
              type: string
        description: The manifest, unless a parameter names it.
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Certification'
          description: Done.
        default:
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: A problem, with every fault that was found.
      summary: Judge a stack manifest
      tags:
      - Composing
  /api/v1/projects/{project}/compositions/gate:
    post:
      operationId: gate
      parameters:
      - in: path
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
            schema:
              type: string
        description: The manifest, unless a parameter names it.
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ArmedGate'
          description: Done.
        default:
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: A problem, with every fault that was found.
      summary: Hold a stack to its committed verdict
      tags:
      - Composing
  /api/v1/projects/{project}/compositions/publish:
    post:
      operationId: publish
      parameters:
      - in: path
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
      - in: query
        name: to
        required: true
        schema:
          type: string
      - in: query
        name: allowSecrets
        required: false
        schema:
          default: false
          type: boolean
      requestBody:
        content:
          application/yaml:
            schema:
              type: string
        description: The manifest, unless a parameter names it.
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Published'
          description: Done.
        default:
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: A problem, with every fault that was found.
      summary: Push a certified stack as an OCI index of its components' bundles
      tags:
      - Composing
  /api/v1/projects/{project}/compositions/sandbox:
    post:
      description: The reply is a YAML stream, unless the request accepts application/json
        by name. With out, the render is pushed, and the reply says where to.
      operationId: sandbox
      parameters:
      - in: path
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
      - in: query
        name: out
        required: false
        schema:
          type:
          - string
          - 'null'
      - in: query
        name: wired
        required: false
        schema:
          default: false
          type: boolean
      - in: query
        name: allowSecrets
        required: false
        schema:
          default: false
          type: boolean
      requestBody:
        content:
          application/yaml:
            schema:
              type: string
        description: The manifest, unless a parameter names it.
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Sandbox'
          description: Done.
        default:
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: A problem, with every fault that was found.
      summary: Render a certified stack in plane order
      tags:
      - Composing
  /api/v1/projects/{project}/compositions/upload:
    post:
      operationId: upload
      parameters:
      - in: path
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
      - in: query
        name: environment
        required: true
        schema:
          type: string
      - in: query
        name: partition
        required: false
        schema:
          type:
          - string
          - 'null'
      - in: query
        name: set
        required: false
        schema:
          items:
            type: string
          type: array
      - in: query
        name: kubeContext
        required: false
        schema:
          type:
          - string
          - 'null'
      - in: query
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
      requestBody:
        content:
          application/yaml:
            schema:
              type: string
        description: The manifest, unless a parameter names it.
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/WriteResult'
          description: Done.
        '202':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/WriteResult'
          description: 'Proposed: it waits for review as a Change.'
        default:
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: A problem, with every fault that was found.
      summary: Certify a stack, and apply it to an environment as a StackTemplate
        and a Stack
      tags:
      - Composing
  /api/v1/projects/{project}/compositions/verdict:
    post:
      operationId: verdict
      parameters:
      - in: path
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
            schema:
              type: string
        description: The manifest, unless a parameter names it.
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Verdict'
          description: Done.
        default:
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: A problem, with every fault that was found.
      summary: Work out the eight-check verdict, to be committed beside the stack
      tags:
      - Composing
  /api/v1/projects/{project}/environments:
    get:
      operationId: listEnvironments
      parameters:
      - in: path
        name: project
        required: true
        schema:
          type: string
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/EnvironmentList'
          description: Done.
        default:
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: A problem, with every fault that was found.
      summary: List the environments, with their heads and counts
      tags:
      - Projects
  /api/v1/projects/{project}/environments/{env}:
    get:
      operationId: getEnvironment
      parameters:
      - in: path
        name: project
        required: true
        schema:
          type: string
      - in: path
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
              schema:
                $ref: '#/components/schemas/EnvironmentSummary'
          description: Done.
        default:
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: A problem, with every fault that was found.
      summary: Get an environment, with its heads and counts
      tags:
      - Projects
  /api/v1/projects/{project}/environments/{env}/apply:
    post:
      operationId: apply
      parameters:
      - in: path
        name: project
        required: true
        schema:
          type: string
      - in: path
        name: env
        required: true
        schema:
          type: string
      - in: query
        name: file
        required: false
        schema:
          items:
            type: string
          type: array
      - in: query
        name: sourceRevision
        required: false
        schema:
          type:
          - string
          - 'null'
      - in: query
        name: partition
        required: false
        schema:
          type:
          - string
          - 'null'
      - in: query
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
      requestBody:
        content:
          application/yaml:
            schema:
              type: string
        description: A YAML stream. JSON and multipart files work too.
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/WriteResult'
          description: Done.
        '202':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/WriteResult'
          description: 'Proposed: it waits for review as a Change.'
        default:
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: A problem, with every fault that was found.
      summary: Resolve, render and commit templates, Stacks and Units
      tags:
      - Writing
  /api/v1/projects/{project}/environments/{env}/controls:
    get:
      operationId: getControls
      parameters:
      - in: path
        name: project
        required: true
        schema:
          type: string
      - in: path
        name: env
        required: true
        schema:
          type: string
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ControlStatus'
          description: Done.
        default:
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: A problem, with every fault that was found.
      summary: Get the stop, the freeze and the state of each auto-promotion
      tags:
      - Writing
  /api/v1/projects/{project}/environments/{env}/diff:
    get:
      operationId: getDiff
      parameters:
      - in: path
        name: project
        required: true
        schema:
          type: string
      - in: path
        name: env
        required: true
        schema:
          type: string
      - in: query
        name: from
        required: false
        schema:
          type:
          - string
          - 'null'
      - in: query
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
              schema:
                $ref: '#/components/schemas/DiffPage'
          description: Done.
        default:
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: A problem, with every fault that was found.
      summary: Compare two desired revisions; by default the head with its parent
      tags:
      - Reading
  /api/v1/projects/{project}/environments/{env}/finalize:
    post:
      operationId: finalizeUnit
      parameters:
      - in: path
        name: project
        required: true
        schema:
          type: string
      - in: path
        name: env
        required: true
        schema:
          type: string
      - in: query
        name: unit
        required: true
        schema:
          type: string
      - in: query
        name: uid
        required: true
        schema:
          type: string
      - in: query
        name: reason
        required: true
        schema:
          maxLength: 10000
          minLength: 0
          type: string
      - in: query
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
              schema:
                $ref: '#/components/schemas/Finalized'
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: A problem, with every fault that was found.
      summary: Finish deleting a Unit whose teardown no driver can prove
      tags:
      - Running
  /api/v1/projects/{project}/environments/{env}/history:
    get:
      operationId: getHistory
      parameters:
      - in: path
        name: project
        required: true
        schema:
          type: string
      - in: path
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
              schema:
                $ref: '#/components/schemas/History'
          description: Done.
        default:
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: A problem, with every fault that was found.
      summary: List who changed what, when, why and approved by whom
      tags:
      - Reading
  /api/v1/projects/{project}/environments/{env}/leases:
    get:
      operationId: listLeases
      parameters:
      - in: path
        name: project
        required: true
        schema:
          type: string
      - in: path
        name: env
        required: true
        schema:
          type: string
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/LeaseList'
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: A problem, with every fault that was found.
      summary: List the Units on which an effect is running
      tags:
      - Running
  /api/v1/projects/{project}/environments/{env}/lineage/{address}:
    get:
      operationId: getLineage
      parameters:
      - in: path
        name: project
        required: true
        schema:
          type: string
      - in: path
        name: env
        required: true
        schema:
          type: string
      - in: path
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
              schema:
                $ref: '#/components/schemas/Lineage'
          description: Done.
        default:
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: A problem, with every fault that was found.
      summary: Trace a Unit or an artifact back to the Receipt and source commit that
        first produced it
      tags:
      - Reading
  /api/v1/projects/{project}/environments/{env}/materialized/{address}:
    get:
      operationId: getMaterialized
      parameters:
      - in: path
        name: project
        required: true
        schema:
          type: string
      - in: path
        name: env
        required: true
        schema:
          type: string
      - in: path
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
              schema:
                $ref: '#/components/schemas/RenderedFiles'
          description: Done.
        default:
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: A problem, with every fault that was found.
      summary: Get a Unit's rendered files; as YAML or text, one stream that kubectl
        can take
      tags:
      - Reading
  /api/v1/projects/{project}/environments/{env}/promote:
    post:
      operationId: promote
      parameters:
      - in: path
        name: project
        required: true
        schema:
          type: string
      - in: path
        name: env
        required: true
        schema:
          type: string
      - in: query
        name: from
        required: true
        schema:
          type: string
      - in: query
        name: file
        required: false
        schema:
          items:
            type: string
          type: array
      - in: query
        name: partition
        required: false
        schema:
          type:
          - string
          - 'null'
      - in: query
        name: allowEmpty
        required: false
        schema:
          default: false
          type: boolean
      - in: query
        name: specificationRevision
        required: false
        schema:
          type:
          - string
          - 'null'
      - in: query
        name: sourceDesiredRevision
        required: false
        schema:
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
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/WriteResult'
          description: Done.
        '202':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/WriteResult'
          description: 'Proposed: it waits for review as a Change.'
        default:
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: A problem, with every fault that was found.
      summary: Build this environment from its specification and what another has
        proven
      tags:
      - Writing
  /api/v1/projects/{project}/environments/{env}/receipts/{address}:
    put:
      operationId: putReceipt
      parameters:
      - in: path
        name: project
        required: true
        schema:
          type: string
      - in: path
        name: env
        required: true
        schema:
          type: string
      - in: path
        name: address
        required: true
        schema:
          type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ReportBody'
        required: true
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Recorded'
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: A problem, with every fault that was found.
      summary: Report that a Unit has been delivered
      tags:
      - Writing
  /api/v1/projects/{project}/environments/{env}/recover-lease:
    post:
      operationId: recoverLease
      parameters:
      - in: path
        name: project
        required: true
        schema:
          type: string
      - in: path
        name: env
        required: true
        schema:
          type: string
      - in: query
        name: unit
        required: true
        schema:
          type: string
      - in: query
        name: token
        required: true
        schema:
          type: string
      - in: query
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
              schema:
                $ref: '#/components/schemas/LeaseList'
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: A problem, with every fault that was found.
      summary: Free a lease whose effect has stopped, and list those that remain
      tags:
      - Running
  /api/v1/projects/{project}/environments/{env}/reproject:
    post:
      operationId: reproject
      parameters:
      - in: path
        name: project
        required: true
        schema:
          type: string
      - in: path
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
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/WriteResult'
          description: Done.
        '202':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/WriteResult'
          description: 'Proposed: it waits for review as a Change.'
        default:
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: A problem, with every fault that was found.
      summary: Resolve waiting Units from current evidence
      tags:
      - Writing
  /api/v1/projects/{project}/environments/{env}/resume:
    post:
      operationId: resume
      parameters:
      - in: path
        name: project
        required: true
        schema:
          type: string
      - in: path
        name: env
        required: true
        schema:
          type: string
      - in: query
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
              schema:
                $ref: '#/components/schemas/ControlStatus'
          description: Done.
        default:
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: A problem, with every fault that was found.
      summary: Lift a stop, and a hold on auto-promotion
      tags:
      - Writing
  /api/v1/projects/{project}/environments/{env}/rollback:
    post:
      operationId: rollback
      parameters:
      - in: path
        name: project
        required: true
        schema:
          type: string
      - in: path
        name: env
        required: true
        schema:
          type: string
      - in: query
        name: to
        required: true
        schema:
          type: string
      - in: query
        name: reason
        required: true
        schema:
          maxLength: 10000
          minLength: 0
          type: string
      - in: query
        name: unit
        required: false
        schema:
          items:
            type: string
          type: array
      - in: query
        name: stack
        required: false
        schema:
          items:
            type: string
          type: array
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
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/WriteResult'
          description: Done.
        '202':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/WriteResult'
          description: 'Proposed: it waits for review as a Change.'
        default:
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: A problem, with every fault that was found.
      summary: Go back to an earlier desired state by a new commit
      tags:
      - Writing
  /api/v1/projects/{project}/environments/{env}/runs:
    get:
      operationId: listRuns
      parameters:
      - in: path
        name: project
        required: true
        schema:
          type: string
      - in: path
        name: env
        required: true
        schema:
          type: string
      - in: query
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
              schema:
                $ref: '#/components/schemas/RunList'
          description: Done.
        default:
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: A problem, with every fault that was found.
      summary: List this instance's latest Runs, newest first
      tags:
      - Running
  /api/v1/projects/{project}/environments/{env}/runs/{id}:
    get:
      operationId: getRun
      parameters:
      - in: path
        name: project
        required: true
        schema:
          type: string
      - in: path
        name: env
        required: true
        schema:
          type: string
      - in: path
        name: id
        required: true
        schema:
          type: string
      - in: query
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
              schema:
                $ref: '#/components/schemas/Run'
          description: Done.
        default:
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: A problem, with every fault that was found.
      summary: Get a Run, with its progress and each Unit's outcome
      tags:
      - Running
  /api/v1/projects/{project}/environments/{env}/runs/{id}/cancel:
    post:
      operationId: cancelRun
      parameters:
      - in: path
        name: project
        required: true
        schema:
          type: string
      - in: path
        name: env
        required: true
        schema:
          type: string
      - in: path
        name: id
        required: true
        schema:
          type: string
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Run'
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: A problem, with every fault that was found.
      summary: Cancel a Run, and end its programs
      tags:
      - Running
  /api/v1/projects/{project}/environments/{env}/runs/{id}/log:
    get:
      operationId: getRunLog
      parameters:
      - in: path
        name: project
        required: true
        schema:
          type: string
      - in: path
        name: env
        required: true
        schema:
          type: string
      - in: path
        name: id
        required: true
        schema:
          type: string
      - in: query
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
            application/json:
              schema:
                format: byte
                type: string
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: A problem, with every fault that was found.
      summary: Get a Run's log so far, from an offset in bytes
      tags:
      - Running
  /api/v1/projects/{project}/environments/{env}/status:
    get:
      operationId: getStatus
      parameters:
      - in: path
        name: project
        required: true
        schema:
          type: string
      - in: path
        name: env
        required: true
        schema:
          type: string
      - in: query
        name: partition
        required: false
        schema:
          type:
          - string
          - 'null'
      - in: query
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
      - in: query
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
              schema:
                $ref: '#/components/schemas/Status'
          description: Done.
        default:
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: A problem, with every fault that was found.
      summary: Get the state of each Unit, with the reason
      tags:
      - Reading
  /api/v1/projects/{project}/environments/{env}/stop:
    post:
      operationId: stop
      parameters:
      - in: path
        name: project
        required: true
        schema:
          type: string
      - in: path
        name: env
        required: true
        schema:
          type: string
      - in: query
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
              schema:
                $ref: '#/components/schemas/ControlStatus'
          description: Done.
        default:
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: A problem, with every fault that was found.
      summary: Halt writes to the environment until someone resumes it
      tags:
      - Writing
  /api/v1/projects/{project}/environments/{env}/{selector}:
    get:
      operationId: listResources
      parameters:
      - in: path
        name: project
        required: true
        schema:
          type: string
      - in: path
        name: env
        required: true
        schema:
          type: string
      - in: path
        name: selector
        required: true
        schema:
          type: string
      - in: query
        name: partition
        required: false
        schema:
          type:
          - string
          - 'null'
      - in: query
        name: producer
        required: false
        schema:
          type:
          - string
          - 'null'
      - in: query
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
              schema:
                $ref: '#/components/schemas/ResourceList'
          description: Done.
        default:
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: A problem, with every fault that was found.
      summary: List the documents of a family, or of all; with - as the environment,
        across environments
      tags:
      - Reading
  /api/v1/projects/{project}/environments/{env}/{selector}/{address}:
    delete:
      operationId: delete
      parameters:
      - in: path
        name: project
        required: true
        schema:
          type: string
      - in: path
        name: env
        required: true
        schema:
          type: string
      - in: path
        name: selector
        required: true
        schema:
          type: string
      - in: path
        name: address
        required: true
        schema:
          type: string
      - in: query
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
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/WriteResult'
          description: Done.
        '202':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/WriteResult'
          description: 'Proposed: it waits for review as a Change.'
        default:
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: A problem, with every fault that was found.
      summary: Mark a Stack, StackTemplate or direct Unit for deletion
      tags:
      - Writing
    get:
      operationId: getResource
      parameters:
      - in: path
        name: project
        required: true
        schema:
          type: string
      - in: path
        name: env
        required: true
        schema:
          type: string
      - in: path
        name: selector
        required: true
        schema:
          type: string
      - in: path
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
              schema: {}
          description: Done.
        default:
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: A problem, with every fault that was found.
      summary: Get a stored document; as YAML, its exact bytes. Across environments,
        a list
      tags:
      - Reading
  /api/v1/projects/{project}/environments/{env}/{type}:
    post:
      operationId: startRun
      parameters:
      - in: path
        name: project
        required: true
        schema:
          type: string
      - in: path
        name: env
        required: true
        schema:
          type: string
      - in: path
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
      - in: query
        name: partition
        required: false
        schema:
          type:
          - string
          - 'null'
      - in: query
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
              schema:
                $ref: '#/components/schemas/Run'
          description: Done.
        default:
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: A problem, with every fault that was found.
      summary: Start a Run. With wait, the reply is 200 if it ends within that many
        seconds, and otherwise 202
      tags:
      - Running
  /api/v1/projects/{project}/fleets/down:
    post:
      operationId: takeFleetDown
      parameters:
      - in: path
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
            schema:
              type: string
        description: The manifest, unless a parameter names it.
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/FleetResult'
          description: Done.
        '202':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/FleetResult'
          description: 'Proposed: it waits for review as a Change.'
        default:
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: A problem, with every fault that was found.
      summary: Mark all that a fleet has applied for deletion
      tags:
      - Fleets
  /api/v1/projects/{project}/fleets/plan:
    post:
      operationId: planFleet
      parameters:
      - in: path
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
            schema:
              type: string
        description: The manifest, unless a parameter names it.
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/FleetPlan'
          description: Done.
        default:
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: A problem, with every fault that was found.
      summary: Expand a fleet into its components and clusters, and write nothing
      tags:
      - Fleets
  /api/v1/projects/{project}/fleets/rollout:
    post:
      operationId: rollFleetOut
      parameters:
      - in: path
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
      - in: query
        name: stack
        required: false
        schema:
          type:
          - string
          - 'null'
      - in: query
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
            schema:
              type: string
        description: The manifest, unless a parameter names it.
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/FleetResult'
          description: Done.
        '202':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/FleetResult'
          description: 'Proposed: it waits for review as a Change.'
        default:
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: A problem, with every fault that was found.
      summary: Open the next wave of each stack that has changed
      tags:
      - Fleets
  /api/v1/projects/{project}/fleets/status:
    get:
      operationId: getFleetStatus
      parameters:
      - in: path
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
              schema:
                $ref: '#/components/schemas/FleetStatus'
          description: Done.
        default:
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: A problem, with every fault that was found.
      summary: What needs attention in one fleet, or in all
      tags:
      - Fleets
  /api/v1/projects/{project}/fleets/up:
    post:
      operationId: bringFleetUp
      parameters:
      - in: path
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
            schema:
              type: string
        description: The manifest, unless a parameter names it.
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/FleetResult'
          description: Done.
        '202':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/FleetResult'
          description: 'Proposed: it waits for review as a Change.'
        default:
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: A problem, with every fault that was found.
      summary: Certify what lands on each cluster, and apply it
      tags:
      - Fleets
  /api/v1/projects/{project}/health:
    get:
      operationId: getProjectHealth
      parameters:
      - in: path
        name: project
        required: true
        schema:
          type: string
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ProjectHealth'
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: A problem, with every fault that was found.
      summary: Tell whether a project can be used, and what is wrong with it
      tags:
      - Projects
  /schemas:
    get:
      operationId: listSchemas
      responses:
        '200':
          content:
            application/json:
              schema:
                additionalProperties:
                  type: string
                type: object
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: A problem, with every fault that was found.
      security: []
      summary: List the URL of each authored kind's JSON Schema
      tags:
      - Schemas
  /schemas/{kind}.json:
    get:
      operationId: getSchema
      parameters:
      - in: path
        name: kind
        required: true
        schema:
          type: string
      responses:
        '200':
          content:
            application/json:
              schema:
                type: object
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: A problem, with every fault that was found.
      security: []
      summary: Get the JSON Schema of an authored kind
      tags:
      - Schemas
security:
- token: []
servers:
- url: /
