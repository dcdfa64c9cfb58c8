-- Run io/clusterboost/jdbc/schema-oracle.sql first.
create table cb_schedule (
  schedule_id varchar(36) not null primary key,
  application varchar2(200 char) not null,
  job_name varchar2(200 char) not null,
  config clob not null,
  time_zone varchar(100) not null,
  status varchar(10) not null,
  created_at number(19) not null,
  ended_at number(19),
  execution_ids varchar(2100),
  fire_at number(19),
  fire_node varchar2(200 char),
  fire_outcome varchar(10),
  fire_execution_id number(19),
  fire_error clob
);
insert into cb_schema (module_name, format_version) values ('batch-schedules', 1);
