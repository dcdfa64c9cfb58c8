-- Run io/clusterboost/jdbc/schema-sqlserver.sql first.
create table cb_routine (
  routine_name nvarchar(200) collate Latin1_General_BIN2 not null primary key,
  revision bigint not null,
  session_id bigint,
  judged_through int not null
);
create table cb_routine_job (
  routine_name nvarchar(200) collate Latin1_General_BIN2 not null,
  job_name nvarchar(200) collate Latin1_General_BIN2 not null,
  due_through int not null,
  last_success bigint not null,
  primary key (routine_name, job_name)
);
create table cb_routine_run (
  routine_name nvarchar(200) collate Latin1_General_BIN2 not null,
  business_date int not null,
  job_name nvarchar(200) collate Latin1_General_BIN2 not null,
  attempt int not null,
  state varchar(20) not null,
  is_open int not null,
  origin varchar(20) not null,
  job_instance_id bigint,
  job_execution_id bigint,
  started_at bigint,
  ended_at bigint,
  note nvarchar(max),
  pulse bigint not null,
  revision bigint not null,
  primary key (routine_name, business_date, job_name)
);
create table cb_routine_request (
  routine_name nvarchar(200) collate Latin1_General_BIN2 not null,
  request_id varchar(36) not null,
  answer int not null,
  primary key (routine_name, request_id)
);
create index cb_routine_run_open on cb_routine_run (routine_name, is_open);
create index cb_routine_run_revision on cb_routine_run (routine_name, revision);
insert into cb_schema (module_name, format_version) values ('batch-jobs', 1);
