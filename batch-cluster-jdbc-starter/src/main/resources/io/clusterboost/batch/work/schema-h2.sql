-- Run io/clusterboost/jdbc/schema-h2.sql first.
create table cb_work (
  work_id varchar(36) not null primary key,
  manager_id varchar(36) not null,
  node_id varchar(36) not null,
  kind varchar(10) not null,
  job_name varchar(200) not null,
  step_name varchar(200) not null,
  required_version varchar(200),
  step_execution_id bigint not null,
  owner_key varchar(200),
  token varchar(36) not null,
  trace_ids varchar,
  revision bigint not null,
  workers int not null,
  rows_per_second double precision not null,
  splits varchar,
  stopping int not null,
  taken int not null,
  slots int not null,
  outcome varchar
);
insert into cb_schema (module_name, format_version) values ('batch-cluster-jdbc', 1);
