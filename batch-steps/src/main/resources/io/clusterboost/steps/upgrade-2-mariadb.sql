alter table cb_step_run add plan_facts longtext character set utf8mb4;
alter table cb_partition add witnesses longtext character set utf8mb4;
alter table cb_step_run add call_revision bigint;
alter table cb_step_run add call_shares longtext character set utf8mb4;
alter table cb_partition add stage_nanos longtext character set utf8mb4;
insert into cb_schema (module_name, format_version) values ('batch-steps/2', 2);
