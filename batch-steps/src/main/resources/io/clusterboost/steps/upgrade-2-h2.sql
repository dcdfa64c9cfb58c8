create table cb_replacement (
  table_id varchar(32) not null,
  part_id varchar(32) not null,
  began bigint not null,
  filter_id varchar(32),
  filter_values varbinary,
  primary key (table_id, part_id)
);
create table cb_mark (
  mark_id varchar(32) not null primary key,
  job_name varchar(200) not null,
  step_name varchar(200) not null,
  source_name varchar not null,
  revision bigint not null,
  marked_at bigint,
  waiting varchar
);
create table cb_mark_run (
  mark_id varchar(32) not null,
  run_id varchar(36) not null,
  horizon bigint,
  completed int not null,
  repaired bigint,
  primary key (mark_id, run_id)
);
alter table cb_step_run add plan_facts varchar;
alter table cb_partition add witnesses varchar;
alter table cb_step_run add call_revision bigint;
alter table cb_step_run add call_shares varchar;
alter table cb_partition add stage_nanos varchar;
alter table cb_reject add row_values varchar;
create table cb_event (
  run_id varchar(36) not null,
  event_no bigint not null,
  event_key varchar(36) not null,
  content varbinary not null,
  primary key (run_id, event_no)
);
create table cb_event_order (
  run_id varchar(36) not null primary key,
  last_no bigint not null
);
insert into cb_schema (module_name, format_version) values ('batch-steps/2', 2);
