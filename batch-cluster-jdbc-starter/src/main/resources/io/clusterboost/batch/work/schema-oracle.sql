-- Run io/clusterboost/jdbc/schema-oracle.sql first.
create table cb_work (
  work_id varchar(36) not null primary key,
  manager_id varchar(36) not null,
  node_id varchar(36) not null,
  kind varchar(10) not null,
  job_name varchar2(200 char) not null,
  step_name varchar2(200 char) not null,
  required_version varchar2(200 char),
  step_execution_id number(19) not null,
  owner_key varchar2(200 char),
  token varchar(36) not null,
  trace_ids clob,
  revision number(19) not null,
  workers int not null,
  rows_per_second double precision not null,
  splits clob,
  stopping int not null,
  taken int not null,
  slots int not null,
  outcome clob
);
insert into cb_schema (module_name, format_version) values ('batch-cluster-jdbc', 1);
