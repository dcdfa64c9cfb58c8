-- Run io/clusterboost/jdbc/schema-mariadb.sql first.
create table cb_inbox (
  inbox_name varchar(200) character set utf8mb4 collate utf8mb4_bin not null primary key,
  turn_holder varchar(36),
  turn_until bigint not null
);
create table cb_inbox_file (
  file_id varchar(200) character set utf8mb4 collate utf8mb4_bin not null primary key,
  inbox_name varchar(200) character set utf8mb4 collate utf8mb4_bin not null,
  arrival_no bigint not null,
  file_name longtext character set utf8mb4 not null,
  lower_name longtext character set utf8mb4 not null,
  file_size bigint not null,
  digest varchar(64) not null,
  state varchar(20) not null,
  is_open int not null,
  job_instance_id bigint,
  job_execution_id bigint,
  arrived_at bigint not null,
  ended_at bigint,
  note longtext character set utf8mb4,
  revision bigint not null,
  pulse bigint not null
);
create index cb_inbox_file_order on cb_inbox_file (inbox_name, arrival_no);
create index cb_inbox_file_open on cb_inbox_file (inbox_name, is_open, arrival_no);
create index cb_inbox_file_digest on cb_inbox_file (inbox_name, digest);
insert into cb_schema (module_name, format_version) values ('batch-inbox', 1);
