-- Run io/clusterboost/jdbc/schema-oracle.sql first.
create table cb_job_owner (
  owner_key varchar2(200 char) not null primary key,
  application varchar2(200 char) not null,
  job_name varchar2(200 char) not null,
  job_instance_id number(19),
  job_execution_id number(19),
  first_execution_id number(19),
  node_id varchar(64),
  node_name varchar2(200 char) not null,
  token varchar(36) not null,
  intent varchar(10) not null,
  deaths int not null,
  nested int,
  started_at number(19) not null,
  silent_since number(19),
  revision number(19) not null,
  session_id number(19) not null
);
insert into cb_schema (module_name, format_version) values ('batch-cluster', 1);
