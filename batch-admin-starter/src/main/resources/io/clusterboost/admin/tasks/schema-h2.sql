-- Run io/clusterboost/jdbc/schema-h2.sql first.
create table cb_task_error (
  task_id varchar(36) not null primary key,
  application varchar(200) not null,
  task_name varchar not null,
  fire_at bigint not null,
  fire_error varchar not null
);
insert into cb_schema (module_name, format_version) values ('batch-task-errors', 1);
