-- Run io/clusterboost/jdbc/schema-oracle.sql first.
create table cb_task_error (
  task_id varchar(36) not null primary key,
  application varchar2(200 char) not null,
  task_name clob not null,
  fire_at number(19) not null,
  fire_error clob not null
);
insert into cb_schema (module_name, format_version) values ('batch-task-errors', 1);
