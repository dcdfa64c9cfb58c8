-- What a cluster leaves behind in format 1, on H2. Later releases must open it, so it never changes.
create table cb_schema (module_name varchar(100) not null primary key, format_version int not null);
create table cb_leader (election varchar(200) not null primary key, term bigint not null, holder varchar(200), expires_at bigint not null, revision bigint not null, paused_until bigint not null);
create table cb_leader_node (election varchar(200) not null, node_id varchar(200) not null, expires_at bigint not null, primary key (election, node_id));
create table cb_leader_task (election varchar(200) not null, task varchar(200) not null, version bigint not null, state varchar not null, primary key (election, task));
insert into cb_schema values ('leader-scheduler', 1);
insert into cb_leader values ('billing', 4102444800000, 'old#1a2b3c4d', 1767229203000, 4, 0);
insert into cb_leader_node values ('billing', 'old#1a2b3c4d', 1767229206000);
insert into cb_leader_task values
  ('billing', 'reports.nightly [cron 0 0 2 * * * Europe/Berlin]', 9, '1767142800000 1767315600000 1767229200000 9223372036854775807 0 4102444800000-7 1767229200000 1 false 1767229200004 1767229200950 FAILED old#1a2b3c4d'),
  ('billing', 'ticker.tick [rate PT0.05S]', 31, '1767229200007 1767229200757 1767229200707 0 0 4102444800000-9 1767229200707 1 false 1767229200709 1767229200710 SUCCEEDED old#1a2b3c4d'),
  ('billing', 'old#1a2b3c4d roster', 0, 'reports.nightly [cron 0 0 2 * * * Europe/Berlin]
ticker.tick [rate PT0.05S]');
