openapi: 3.1.0
info:
  title: Cluster Boost batch administration
  version: "1"
  description: >-
    The endpoints beyond JBeret's REST API. Any node answers each of them. Times are epoch milliseconds.
    With Spring Security, GET needs the reader role and POST the operator role.
servers:
  - url: .
paths:
  /catalog:
    get:
      operationId: listJobs
      tags: [Jobs]
      summary: The application's jobs and those that have run, each with its last execution
      responses:
        "200": {description: By name, content: {application/json: {schema: {type: array, items: {$ref: "#/components/schemas/Job"}}}}}
        default: &error {$ref: "#/components/responses/Error"}
  /executions:
    get:
      operationId: searchExecutions
      tags: [Jobs]
      summary: Searches the executions
      parameters:
        - {name: job, in: query, schema: {type: string}, description: A job's whole name}
        - {name: status, in: query, schema: {type: string}, description: "Statuses, separated by commas"}
        - {name: q, in: query, schema: {type: string}, description: "Words that must all match: #id, a status, the date of the start, or part of the job's name, a parameter or the reason"}
        - {name: zone, in: query, schema: {type: string}, description: "The time zone of a date in q, by default the node's"}
        - {name: cursor, in: query, schema: {type: string}, description: The next of the page before}
        - {name: count, in: query, schema: {type: integer, minimum: 1, maximum: 1000, default: 50}}
      responses:
        "200": {description: Newest first, content: {application/json: {schema: {$ref: "#/components/schemas/ExecutionPage"}}}}
        default: *error
  /executions/{id}:
    get:
      operationId: getExecution
      tags: [Jobs]
      summary: One execution with its steps, and why it failed
      parameters:
        - {$ref: "#/components/parameters/Id"}
        - {name: start, in: query, schema: {type: integer, minimum: 0, default: 0}, description: How many steps to pass over}
        - {name: q, in: query, schema: {type: string}, description: "Words that a step's name and status must have, for it to be listed and counted"}
      responses:
        "200": {description: The execution, content: {application/json: {schema: {$ref: "#/components/schemas/ExecutionDetail"}}}}
        default: *error
  /jobexecutions/{id}/recover:
    post:
      operationId: recoverExecution
      tags: [Jobs]
      summary: Marks as failed an execution whose process is gone, so that it can be restarted
      parameters: &id [{$ref: "#/components/parameters/Id"}]
      responses: &done
        "204": {description: Done}
        default: *error
  /steps/{id}/progress:
    get:
      operationId: getProgress
      tags: [Steps]
      summary: A step execution's progress, rate, time left, time breakdown and timeline
      parameters: *id
      responses:
        "200": {description: As the step last saved it, content: {application/json: {schema: {$ref: "#/components/schemas/Progress"}}}}
        default: *error
  /steps/{id}/limits:
    post:
      operationId: limitStep
      tags: [Steps]
      summary: Replaces the limits of a running parallel step
      description: Needs batch-steps. Answers 409 for any other step.
      parameters: *id
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/Limits"}}}}
      responses: *done
  /steps/{id}/rejects:
    get:
      operationId: listRejects
      tags: [Steps]
      summary: Lists from the first 1,000 rows that a parallel step rejected, in all its executions
      description: Needs batch-steps. A value is cut after 500 characters.
      parameters:
        - {$ref: "#/components/parameters/Id"}
        - {name: start, in: query, schema: {type: integer, minimum: 0, maximum: 999, default: 0}}
        - {name: q, in: query, schema: {type: string}, description: "Words that a reject must all show. The first 100,000 are searched."}
        - {name: count, in: query, schema: {type: integer, minimum: 1, maximum: 1000, default: 50}}
      responses:
        "200": {description: By partition, content: {application/json: {schema: {type: array, items: {$ref: "#/components/schemas/Reject"}}}}}
        default: *error
  /steps/{id}/rejects.csv:
    get:
      operationId: downloadRejects
      tags: [Steps]
      summary: All rejected rows, as a file that can be corrected and loaded
      description: Needs batch-steps.
      parameters: *id
      responses:
        "200": {description: "UTF-8, separated by semicolons", content: {text/csv: {schema: {type: string}}}}
        default: *error
  /routines:
    get:
      operationId: listRoutines
      tags: [Routines]
      summary: The application's routines
      responses:
        "200": {description: By name, content: {application/json: {schema: {type: array, items: {$ref: "#/components/schemas/Routine"}}}}}
        default: *error
  /routines/{name}:
    get:
      operationId: getRoutineGrid
      tags: [Routines]
      summary: Each job's state on up to 1,100 dates
      parameters:
        - &routineName {name: name, in: path, required: true, schema: {type: string}}
        - {name: from, in: query, schema: {type: string, format: date}, description: By default 13 days before to}
        - {name: to, in: query, schema: {type: string, format: date}, description: By default the latest date that has fallen due}
        - {name: q, in: query, schema: {type: string}, description: "Words that each run must show. The reply has about 100 runs, and says from which date it has searched."}
      responses:
        "200": {description: Oldest first, content: {application/json: {schema: {$ref: "#/components/schemas/RoutineGrid"}}}}
        default: *error
  /routines/{name}/backfill:
    post:
      operationId: backfill
      tags: [Routines]
      summary: Runs the jobs of up to 1,100 past dates that have not run
      parameters: &routine
        - *routineName
        - {name: Idempotency-Key, in: header, schema: {type: string, maxLength: 255}, description: A repeat with this key changes nothing and gets the first reply}
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/DateRange"}}}}
      responses:
        "202": {description: The dates that have such jobs, content: {application/json: {schema: {$ref: "#/components/schemas/DateCount"}}}}
        default: *error
  /routines/{name}/backfill/cancel:
    post:
      operationId: cancelBackfill
      tags: [Routines]
      summary: Calls off the jobs of all backfills that have not started
      parameters: *routine
      responses:
        "200": {description: The dates that had such jobs, content: {application/json: {schema: {$ref: "#/components/schemas/DateCount"}}}}
        default: *error
  /routines/{name}/restart:
    post:
      operationId: restartRun
      tags: [Routines]
      summary: Continues a job that has failed on a date
      description: Answers 409 in any other state.
      parameters: *routine
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/RunTarget"}}}}
      responses: *done
  /routines/{name}/run-again:
    post:
      operationId: runAgain
      tags: [Routines]
      summary: Runs a job a second time, and then those that depend on it
      description: Without a job it runs the whole date. Answers 409 while one of them is running.
      parameters: *routine
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/RunTarget"}}}}
      responses: *done
  /routines/{name}/pass-over:
    post:
      operationId: passOver
      tags: [Routines]
      summary: Gives up a job for a date, so that the rest goes on
      description: Answers 409 if it is running or has completed.
      parameters: *routine
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/RunTarget"}}}}
      responses: *done
  /inboxes:
    get:
      operationId: listInboxes
      tags: [Inboxes]
      summary: The application's inboxes
      responses:
        "200": {description: By name, content: {application/json: {schema: {type: array, items: {$ref: "#/components/schemas/Inbox"}}}}}
        default: *error
  /inboxes/{name}/files:
    get:
      operationId: listInboxFiles
      tags: [Inboxes]
      summary: The files that have come, and what became of them
      parameters:
        - &inboxName {name: name, in: path, required: true, schema: {type: string}}
        - {name: q, in: query, schema: {type: string}, description: "Words, each a part of the file's name or its state"}
        - {name: start, in: query, schema: {type: integer, format: int64}, description: How many files to skip}
        - {name: count, in: query, schema: {type: integer}, description: By default as many as are allowed}
      responses:
        "200": {description: Newest first. A Link header names the next page., content: {application/json: {schema: {type: array, items: {$ref: "#/components/schemas/InboxFile"}}}}}
        default: *error
  /inboxes/{name}/files/{file}/retry:
    post:
      operationId: retryInboxFile
      tags: [Inboxes]
      summary: Takes a failed file again, so that its job goes on
      description: Answers 409 if the file has not failed, has been changed, or is not in the failed folder as this node sees it.
      parameters:
        - *inboxName
        - {name: file, in: path, required: true, schema: {type: string}, description: The file's id}
      responses: *done
  /nodes:
    get:
      operationId: listNodes
      tags: [Nodes]
      summary: The nodes with their load, and the leader
      responses:
        "200": {description: Live nodes first, content: {application/json: {schema: {$ref: "#/components/schemas/Nodes"}}}}
        default: *error
  /availability:
    get:
      operationId: getAvailability
      tags: [Nodes]
      summary: Whether this node reaches the database, and ZooKeeper if the leader is elected there
      responses:
        "200": {description: Within two seconds, content: {application/json: {schema: {type: object, properties: {database: {type: boolean}, pool: {type: boolean, description: "False if the database answers, but the pool has no free connection"}, zooKeeper: {type: [boolean, "null"]}}}}}}
        default: *error
  /audit:
    get:
      operationId: getAudit
      tags: [Nodes]
      summary: What ran where under a tracking id
      description: Needs cluster-boost-ignite-audit.
      parameters:
        - {name: trackingId, in: query, required: true, schema: {type: string}}
        - {name: q, in: query, schema: {type: string}, description: "Words that a run's task, node, status and failure must have, for it to be listed and counted"}
      responses:
        "200": {description: Empty for an unknown id, content: {application/json: {schema: {$ref: "#/components/schemas/Audit"}}}}
        default: *error
  /schedules/details:
    get:
      operationId: listSchedules
      tags: [Schedules]
      summary: The stored schedules, with their last and next fire
      responses:
        "200": {description: Newest first, content: {application/json: {schema: {type: array, items: {$ref: "#/components/schemas/Schedule"}}}}}
        default: *error
  /schedules/{id}/pause:
    post:
      operationId: pauseSchedule
      tags: [Schedules]
      summary: Pauses a stored schedule
      parameters: &schedule [{name: id, in: path, required: true, schema: {type: string}}]
      responses: *done
  /schedules/{id}/resume:
    post:
      operationId: resumeSchedule
      tags: [Schedules]
      summary: Ends a stored schedule's pause
      parameters: *schedule
      responses: *done
  /schedules/{id}/run:
    post:
      operationId: runSchedule
      tags: [Schedules]
      summary: Fires a stored schedule once more, now
      parameters:
        - {name: id, in: path, required: true, schema: {type: string}}
        - &after
          name: after
          in: query
          schema: {type: integer, format: int64}
          description: >-
            A schedule's lastClaimed, or a task's lastFire.scheduledAt, or 0 if it has never run. Nothing is done if a
            later run has begun, so the request is safe to repeat.
      responses: *done
  /tasks:
    get:
      operationId: listTasks
      tags: [Schedules]
      summary: The @Scheduled methods and Quartz triggers, with their last and next fire
      responses:
        "200": {description: By name, content: {application/json: {schema: {$ref: "#/components/schemas/Tasks"}}}}
        default: *error
  /tasks/pause:
    post:
      operationId: pauseTask
      tags: [Schedules]
      summary: Pauses a task
      requestBody: &task
        required: true
        content: {application/json: {schema: {type: object, required: [task], properties: {task: {type: string}}}}}
      responses: *done
  /tasks/resume:
    post:
      operationId: resumeTask
      tags: [Schedules]
      summary: Ends a task's pause
      requestBody: *task
      responses: *done
  /tasks/run:
    post:
      operationId: runTask
      tags: [Schedules]
      summary: Has the leader run a task once more, now
      parameters: [*after]
      requestBody: *task
      responses: *done
  /scheduler/pause:
    post:
      operationId: pauseAll
      tags: [Schedules]
      summary: Pauses all stored schedules and per-cluster tasks
      responses: *done
  /scheduler/resume:
    post:
      operationId: resumeAll
      tags: [Schedules]
      summary: Ends the pause of all. What was paused by itself stays so.
      responses: *done
  /openapi.json:
    get:
      operationId: getDescription
      tags: [Description]
      summary: This description, with the endpoints that this application has
      responses:
        "200": {description: OpenAPI 3.1, content: {application/json: {schema: {type: object}}}}
        default: *error
components:
  parameters:
    Id: {name: id, in: path, required: true, schema: {type: integer, format: int64}}
  responses:
    Error:
      description: 4xx where the caller is at fault
      content: {application/json: {schema: {$ref: "#/components/schemas/Error"}}}
  schemas:
    Error:
      type: object
      properties:
        type: {type: string}
        message: {type: string}
        stackTrace: {type: [string, "null"], description: Only with batch.admin.include-stack-trace}
    Status: {type: string, enum: [STARTING, STARTED, STOPPING, STOPPED, FAILED, COMPLETED, ABANDONED, UNKNOWN]}
    Parameters: {type: [object, "null"], additionalProperties: {type: string}, description: Secrets are masked}
    Job:
      type: object
      properties:
        jobName: {type: string}
        launchable: {type: boolean, description: Whether the node that answers has the job}
        restartable: {type: boolean}
        requiredParameters: {type: array, items: {type: string}}
        optionalParameters: {type: array, items: {type: string}}
        running: {type: integer}
        lastExecution: {oneOf: [{$ref: "#/components/schemas/Execution"}, {type: "null"}]}
    Routine:
      type: object
      properties:
        name: {type: string}
        parameter: {type: string, description: The job parameter that holds the business date}
        latestDate: {type: string, format: date, description: The latest date that has fallen due}
        jobs:
          type: array
          items: {type: object, properties: {name: {type: string}, after: {type: array, items: {type: string}}}}
    RoutineGrid:
      type: object
      properties:
        routine: {$ref: "#/components/schemas/Routine"}
        from: {type: string, format: date}
        to: {type: string, format: date}
        runs: {type: array, items: {$ref: "#/components/schemas/RoutineRun"}}
    RoutineRun:
      type: object
      properties:
        date: {type: string, format: date}
        job: {type: string}
        state: {type: string, enum: [WAITING, RUNNING, RESUMING, FAILED, LOST, COMPLETED, PASSED_OVER, MISSED, CANCELLED]}
        origin: {type: string, enum: [SCHEDULE, BACKFILL, BY_HAND]}
        attempt: {type: integer}
        executionId: {type: [integer, "null"], format: int64}
        startTime: {type: [integer, "null"], format: int64}
        endTime: {type: [integer, "null"], format: int64}
        note: {type: string, description: "What it waits for, or why it needs a person"}
    RunTarget: {type: object, properties: {date: {type: string, format: date}, job: {type: string}, attempts: {type: integer, description: "The sum of the attempts that the date must still have"}}}
    DateRange: {type: object, properties: {from: {type: string, format: date}, to: {type: string, format: date}}}
    DateCount: {type: object, properties: {dates: {type: integer}}}
    Inbox:
      type: object
      properties:
        name: {type: string}
        location: {type: string}
        jobName: {type: string}
        problem: {type: [string, "null"], description: What went wrong when this node last looked at the folder}
    InboxFile:
      type: object
      properties:
        id: {type: string}
        name: {type: string}
        size: {type: integer, format: int64}
        sha256: {type: string}
        state: {type: string, enum: [WAITING, RUNNING, RESUMING, LOST, LOADED, DUPLICATE, FAILED, RETRIED]}
        location: {type: [string, "null"], description: Where its state puts it}
        arrivalTime: {type: integer, format: int64}
        endTime: {type: [integer, "null"], format: int64}
        executionId: {type: [integer, "null"], format: int64}
        note: {type: string, description: Why it is in this state}
    Execution:
      type: object
      properties:
        executionId: {type: integer, format: int64}
        jobInstanceId: {type: integer, format: int64}
        jobName: {type: string}
        batchStatus: {$ref: "#/components/schemas/Status"}
        exitStatus: {type: [string, "null"]}
        createTime: {type: integer, format: int64}
        startTime: {type: [integer, "null"], format: int64}
        endTime: {type: [integer, "null"], format: int64}
        jobParameters: {$ref: "#/components/schemas/Parameters"}
        reason: {type: [string, "null"], description: Why it failed}
    ExecutionPage:
      type: object
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/Execution"}}
        next: {type: [string, "null"], description: "The cursor of the next page. A search by text may end a page early, even with no item."}
    ExecutionDetail:
      type: object
      properties:
        execution: {$ref: "#/components/schemas/Execution"}
        previousExecutionId: {type: [integer, "null"], format: int64, description: The execution that this one restarted}
        parameterTypes: {type: object, additionalProperties: {type: string}, description: "Of those that are not text, such as date"}
        latestExecutionId: {type: integer, format: int64, description: Of the same instance}
        identifyingParameters: {type: array, items: {type: string}}
        trace: {type: [string, "null"]}
        stepCount: {type: integer, format: int64, description: "Of the execution, which may be more than one reply holds"}
        steps: {type: array, items: {$ref: "#/components/schemas/Step"}}
    Step:
      type: object
      properties:
        stepExecutionId: {type: integer, format: int64}
        stepName: {type: string}
        batchStatus: {$ref: "#/components/schemas/Status"}
        exitStatus: {type: [string, "null"]}
        startTime: {type: [integer, "null"], format: int64}
        endTime: {type: [integer, "null"], format: int64}
        readCount: {type: integer, format: int64}
        writeCount: {type: integer, format: int64}
        filterCount: {type: integer, format: int64}
        skipCount: {type: integer, format: int64}
        commitCount: {type: integer, format: int64}
        rollbackCount: {type: integer, format: int64}
        reason: {type: [string, "null"]}
        trace: {type: [string, "null"]}
    Progress:
      type: object
      description: A parallel step's figures include its earlier executions. A stock step has only rows and time.
      properties:
        parallel: {type: boolean}
        asOf: {type: integer, format: int64, description: When the step saved these figures}
        rows: {type: integer, format: int64, description: "Read, with those that could not be parsed"}
        earlierRows: {type: integer, format: int64, description: Those of the rows that earlier executions read}
        rejects: {type: integer, format: int64, description: Rows that a parallel step has set aside}
        fraction: {type: [number, "null"], minimum: 0, maximum: 1, description: Null if the input's size is unknown}
        rowsPerSecond: {type: [number, "null"], description: "Over the last 15 seconds, while it runs"}
        millisLeft: {type: [integer, "null"], format: int64}
        snapshotAgeMillis: {type: [integer, "null"], format: int64, description: Null unless the step holds a snapshot open}
        millisByPhase:
          type: object
          additionalProperties: {type: integer, format: int64}
          description: read, process, write and commit, and call where workers wait for answers, summed over all threads
        stages: {type: array, items: {$ref: "#/components/schemas/Stage"}, description: Empty with at most an ordinary processor}
        fenced: {type: [boolean, "null"], description: Whether each row is written once. Null unless a parallel step has begun.}
        notes: {type: object, additionalProperties: {type: string}, description: "What the step has to tell, by subject"}
        totals: {type: object, additionalProperties: {type: string}, description: "The step's named counts and sums, as exact decimals"}
        rates: {type: array, items: {$ref: "#/components/schemas/Rate"}}
        spans: {type: array, items: {$ref: "#/components/schemas/Span"}, description: In the order of their start}
        managers: {type: array, items: {type: string}, description: "The nodes that have managed the step, in turn"}
        spansLeftOut: {type: integer, format: int64}
        limits: {oneOf: [{$ref: "#/components/schemas/Limits"}, {type: "null"}]}
    Stage:
      type: object
      properties:
        name: {type: string}
        millis: {type: integer, format: int64, description: Summed over all threads}
        calls: {oneOf: [{$ref: "#/components/schemas/Calls"}, {type: "null"}]}
    Calls:
      type: object
      properties:
        inFlight: {type: integer}
        made: {type: integer, format: int64, description: "Those that have ended, with failures and retries"}
        retries: {type: integer, format: int64}
        medianMicros: {type: integer, format: int64}
        p99Micros: {type: integer, format: int64}
    Rate:
      type: object
      properties:
        start: {type: integer, format: int64}
        end: {type: integer, format: int64}
        rowsPerSecond: {type: number}
    Span:
      type: object
      description: One node's hold on one partition. A takeover follows the span of that partition before it.
      properties:
        partition: {type: integer}
        splitFrom: {type: [integer, "null"], description: The partition that this one was split off}
        node: {type: string}
        start: {type: integer, format: int64}
        end: {type: integer, format: int64}
        rows: {type: integer, format: int64}
        began: {type: string, enum: [FIRST, SPLIT, TAKEOVER, RESUMED]}
        ended: {type: string, enum: [RUNNING, SILENT, DONE, LOST, INTERRUPTED, RELEASED], description: "SILENT while the manager saves nothing, INTERRUPTED where the manager was lost and the node was not"}
    Limits:
      type: object
      description: For the whole cluster. For rows and partitions null is no limit, and for calls it is the configured one.
      properties:
        rowsPerSecond: {type: [number, "null"], exclusiveMinimum: 0}
        maxPartitions: {type: [integer, "null"], minimum: 1, description: Partitions that run at once}
        maxCalls: {type: [integer, "null"], minimum: 1, maximum: 10000, description: Calls in flight}
        callsPerSecond: {type: [number, "null"], exclusiveMinimum: 0}
    Reject:
      type: object
      properties:
        stage: {type: string, enum: [READ, PROCESS, WRITE]}
        place: {type: string, description: "The file and line, or the table and key"}
        reason: {type: string}
        row: {type: object, additionalProperties: {type: [string, "null"]}, description: Without its sensitive columns}
    Nodes:
      type: object
      properties:
        leader: {type: [string, "null"], description: The leader's name in the election}
        nodes: {type: array, items: {$ref: "#/components/schemas/Node"}}
    Node:
      type: object
      properties:
        id: {type: string}
        name: {type: string}
        state: {type: string, enum: [UP, SILENT, GONE], description: "A silent node is starting, frozen or cut off"}
        leader: {type: boolean}
        local: {type: boolean, description: Whether it is the node that answers}
        silentMillis: {type: [integer, "null"], format: int64, description: Since its last heartbeat in the database}
        load: {oneOf: [{$ref: "#/components/schemas/Load"}, {type: "null"}]}
    Load:
      type: object
      properties:
        cpu: {type: number, minimum: 0, maximum: 1, description: The JVM's share of its processors since it was last asked}
        processors: {type: integer}
        loadAverage: {type: [number, "null"], description: Of the machine}
        heapUsed: {type: integer, format: int64}
        heapMax: {type: integer, format: int64}
        threads: {type: integer}
        uptimeMillis: {type: integer, format: int64}
    Audit:
      type: object
      properties:
        total: {type: integer}
        runs: {type: array, items: {$ref: "#/components/schemas/AuditRun"}, description: "The newest, in the order of their start"}
    AuditRun:
      type: object
      properties:
        id: {type: string}
        task: {type: string}
        node: {type: string}
        status: {type: string, enum: [RUNNING, SUCCEEDED, FAILED, NODE_LEFT]}
        start: {type: integer, format: int64}
        end: {type: [integer, "null"], format: int64}
        failure:
          type: [object, "null"]
          properties:
            type: {type: string}
            message: {type: [string, "null"]}
            stackTrace: {type: string}
    Schedule:
      type: object
      properties:
        id: {type: string}
        jobName: {type: string}
        restartOf: {type: [integer, "null"], format: int64, description: The execution that it restarts}
        jobParameters: {$ref: "#/components/schemas/Parameters"}
        description: {type: string}
        status: {type: string, enum: [SCHEDULED, CANCELLED, DONE]}
        paused: {type: boolean}
        launchable: {type: boolean, description: Whether the node that answers has the job}
        lastClaimed: {type: integer, format: int64, description: "When the latest fire that a leader took up was due, or 0"}
        passedOver: {type: [integer, "null"], format: int64, description: The first fire since then that was left out}
        createTime: {type: integer, format: int64}
        nextFire: {type: [integer, "null"], format: int64}
        lastFire:
          type: [object, "null"]
          properties:
            scheduledAt: {type: integer, format: int64}
            node: {type: string}
            outcome: {$ref: "#/components/schemas/Outcome"}
            executionId: {type: [integer, "null"], format: int64}
            error: {type: [string, "null"]}
    Outcome: {type: string, enum: [RUNNING, SUCCEEDED, FAILED, VETOED, CUT_SHORT]}
    Tasks:
      type: object
      properties:
        paused: {type: boolean, description: Whether all are paused}
        tasks: {type: array, items: {$ref: "#/components/schemas/Task"}}
    Task:
      type: object
      properties:
        name: {type: string}
        perNode: {type: boolean, description: "Such a task fires on every node, and has no record and no controls"}
        paused: {type: boolean}
        nextFire: {type: [integer, "null"], format: int64}
        lastFire:
          type: [object, "null"]
          properties:
            scheduledAt: {type: integer, format: int64}
            start: {type: integer, format: int64}
            end: {type: [integer, "null"], format: int64}
            error: {type: [string, "null"], description: "What it threw, without secrets"}
            node: {type: string}
            outcome: {$ref: "#/components/schemas/Outcome"}
