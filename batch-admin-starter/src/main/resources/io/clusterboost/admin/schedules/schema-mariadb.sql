-- Run io/clusterboost/jdbc/schema-mariadb.sql first.
create table cb_schedule (
  schedule_id varchar(36) not null primary key,
  application varchar(200) character set utf8mb4 collate utf8mb4_bin not null,
  job_name varchar(200) character set utf8mb4 collate utf8mb4_bin not null,
  config longtext character set utf8mb4 not null,
  time_zone varchar(100) not null,
  status varchar(10) not null,
  created_at bigint not null,
  ended_at bigint,
  execution_ids varchar(2100),
  fire_at bigint,
  fire_node varchar(200) character set utf8mb4 collate utf8mb4_bin,
  fire_outcome varchar(10),
  fire_execution_id bigint,
  fire_error longtext character set utf8mb4
);
insert into cb_schema (module_name, format_version) values ('batch-schedules', 1);
