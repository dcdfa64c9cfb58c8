create table account (id bigint primary key, fee numeric(12, 2), balance numeric(12, 2), version int);
create table charge (id bigint primary key, account_id bigint, amount numeric(12, 2));
create index charge_account on charge (account_id);
create sequence invoice_seq increment by 50;
create table invoice (id bigint primary key, account_id bigint, issued date, total numeric(12, 2));
create table billing_run (issued date, invoices bigint, billed numeric(16, 2));

create table entry (id bigint primary key, account bigint not null, booked date not null, amount numeric(12, 2));
create index entry_account on entry (account, booked, id);
create table statement (account bigint, closing numeric(14, 2));
create table statement_line (account bigint, entry_id bigint, amount numeric(12, 2), balance numeric(14, 2));

create table payment (partner varchar(20), sent date, reference bigint, amount numeric(12, 2));

create table customer (id bigint primary key, name varchar(60), email varchar(80), points int, version int);

create table rate (currency varchar(3) primary key, per_euro numeric(12, 6) not null);
create table product (id bigint primary key, name varchar(60));
create table bank_line (booked date, reference bigint, amount numeric(12, 2) not null, primary key (booked, reference));
