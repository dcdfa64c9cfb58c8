-- Run io/clusterboost/jdbc/schema-oracle.sql first.
create table cb_routine (
  routine_name varchar2(200 char) not null primary key,
  revision number(19) not null,
  session_id number(19),
  judged_through int not null
);
create table cb_routine_job (
  routine_name varchar2(200 char) not null,
  job_name varchar2(200 char) not null,
  due_through int not null,
  last_success number(19) not null,
  primary key (routine_name, job_name)
);
create table cb_routine_run (
  routine_name varchar2(200 char) not null,
  business_date int not null,
  job_name varchar2(200 char) not null,
  attempt int not null,
  state varchar(20) not null,
  is_open int not null,
  origin varchar(20) not null,
  job_instance_id number(19),
  job_execution_id number(19),
  started_at number(19),
  ended_at number(19),
  note clob,
  pulse number(19) not null,
  revision number(19) not null,
  primary key (routine_name, business_date, job_name)
);
create table cb_routine_request (
  routine_name varchar2(200 char) not null,
  request_id varchar(36) not null,
  answer int not null,
  primary key (routine_name, request_id)
);
create index cb_routine_run_open on cb_routine_run (routine_name, is_open);
create index cb_routine_run_revision on cb_routine_run (routine_name, revision);
insert into cb_schema (module_name, format_version) values ('batch-jobs', 1);
