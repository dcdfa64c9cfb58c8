create table cb_replacement (
  table_id varchar(32) not null,
  part_id varchar(32) not null,
  began number(19) not null,
  filter_id varchar(32),
  filter_values blob,
  primary key (table_id, part_id)
);
create table cb_mark (
  mark_id varchar(32) not null primary key,
  job_name varchar2(200 char) not null,
  step_name varchar2(200 char) not null,
  source_name clob not null,
  revision number(19) not null,
  marked_at number(19),
  waiting clob
);
create table cb_mark_run (
  mark_id varchar(32) not null,
  run_id varchar(36) not null,
  horizon number(19),
  completed int not null,
  repaired number(19),
  primary key (mark_id, run_id)
);
alter table cb_step_run add plan_facts clob;
alter table cb_partition add witnesses clob;
alter table cb_step_run add call_revision number(19);
alter table cb_step_run add call_shares clob;
alter table cb_partition add stage_nanos clob;
alter table cb_reject add row_values clob;
create table cb_event (
  run_id varchar(36) not null,
  event_no number(19) not null,
  event_key varchar(36) not null,
  content blob not null,
  primary key (run_id, event_no)
);
create table cb_event_order (
  run_id varchar(36) not null primary key,
  last_no number(19) not null
);
insert into cb_schema (module_name, format_version) values ('batch-steps/2', 2);
