-- Run io/clusterboost/jdbc/schema-sqlserver.sql first.
create table cb_schedule (
  schedule_id varchar(36) not null primary key,
  application nvarchar(200) collate Latin1_General_BIN2 not null,
  job_name nvarchar(200) collate Latin1_General_BIN2 not null,
  config nvarchar(max) not null,
  time_zone varchar(100) not null,
  status varchar(10) not null,
  created_at bigint not null,
  ended_at bigint,
  execution_ids varchar(2100),
  fire_at bigint,
  fire_node nvarchar(200) collate Latin1_General_BIN2,
  fire_outcome varchar(10),
  fire_execution_id bigint,
  fire_error nvarchar(max)
);
insert into cb_schema (module_name, format_version) values ('batch-schedules', 1);
