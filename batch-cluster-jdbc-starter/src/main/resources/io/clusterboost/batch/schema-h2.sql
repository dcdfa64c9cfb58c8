-- Run io/clusterboost/jdbc/schema-h2.sql first.
create table cb_job_owner (
  owner_key varchar(200) not null primary key,
  application varchar(200) not null,
  job_name varchar(200) not null,
  job_instance_id bigint,
  job_execution_id bigint,
  first_execution_id bigint,
  node_id varchar(64),
  node_name varchar(200) not null,
  token varchar(36) not null,
  intent varchar(10) not null,
  deaths int not null,
  nested int,
  started_at bigint not null,
  silent_since bigint,
  revision bigint not null,
  session_id bigint not null
);
insert into cb_schema (module_name, format_version) values ('batch-cluster', 1);
