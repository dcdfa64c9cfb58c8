-- Run io/clusterboost/jdbc/schema-mariadb.sql first.
create table cb_task_error (
  task_id varchar(36) not null primary key,
  application varchar(200) character set utf8mb4 collate utf8mb4_bin not null,
  task_name longtext character set utf8mb4 not null,
  fire_at bigint not null,
  fire_error longtext character set utf8mb4 not null
);
insert into cb_schema (module_name, format_version) values ('batch-task-errors', 1);
