-- Run io/clusterboost/jdbc/schema-sqlserver.sql first.
create table cb_work (
  work_id varchar(36) not null primary key,
  manager_id varchar(36) not null,
  node_id varchar(36) not null,
  kind varchar(10) not null,
  job_name nvarchar(200) collate Latin1_General_BIN2 not null,
  step_name nvarchar(200) collate Latin1_General_BIN2 not null,
  required_version nvarchar(200) collate Latin1_General_BIN2,
  step_execution_id bigint not null,
  owner_key nvarchar(200) collate Latin1_General_BIN2,
  token varchar(36) not null,
  trace_ids nvarchar(max),
  revision bigint not null,
  workers int not null,
  rows_per_second double precision not null,
  splits nvarchar(max),
  stopping int not null,
  taken int not null,
  slots int not null,
  outcome nvarchar(max)
);
insert into cb_schema (module_name, format_version) values ('batch-cluster-jdbc', 1);
