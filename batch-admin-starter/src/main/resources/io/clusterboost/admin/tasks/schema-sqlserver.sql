-- Run io/clusterboost/jdbc/schema-sqlserver.sql first.
create table cb_task_error (
  task_id varchar(36) not null primary key,
  application nvarchar(200) collate Latin1_General_BIN2 not null,
  task_name nvarchar(max) not null,
  fire_at bigint not null,
  fire_error nvarchar(max) not null
);
insert into cb_schema (module_name, format_version) values ('batch-task-errors', 1);
