# Model-written. suite.py explains the format.
zh:
  entries: |
    工资几号发 -> 每月10日，遇节假日提前。 | 什么时候发薪水 | 这个月的钱哪天到
    年假有几天 -> 工作满一年5天，满十年10天。 | 一年能休多少天带薪假 | 我有多少年休假
    怎么报销差旅费 -> 在OA提交报销单，附上车票和住宿发票。 | 出差的钱怎么报 | 出差住酒店的发票交给谁
    忘记打卡怎么办 -> 三天内在OA申请补卡。 | 早上漏打卡了 | 如何补卡
    试用期多长 -> 三个月。 | 多久能转正 | 试用几个月
    加班有加班费吗 -> 有，也可以选择调休。 | 加班给钱不 | 周末来干活有补偿吗
    怎么申请离职 -> 提前30天向主管提交辞职信。 | 我不想干了 | 辞职走什么流程
    可以在家办公吗 -> 每周可以远程两天。 | 能远程上班吗 | 不去公司在家干活行不行
    公积金按什么比例交 -> 公司和个人各12%。 | 公积金交几个点 | 住房公积金的缴存比例
    怎么开收入证明 -> 在人事系统申请，次日领取。 | 办房贷要个工资证明 | 收入证明找谁开
    电脑坏了找谁 -> 联系IT服务台，分机8000。 | 笔记本开不了机了 | 电脑故障谁来修
    怎么预订会议室 -> 在日历里选择空闲的房间。 | 想订个房间开会 | 会议室咋约
    产假有多少天 -> 158天。 | 生孩子能休多久 | 产假多长时间
    公司有班车吗 -> 有三条线路，早上7点半发车。 | 上下班有车接送吗 | 有没有通勤车
    年终奖什么时候发 -> 春节前随1月工资发放。 | 年底的奖金几月给 | 啥时候能拿到年终奖
    怎么申请内部转岗 -> 在内部招聘页面投递，须在现岗位满一年。 | 想调到别的部门 | 换岗位要怎么申请
    工牌丢了怎么补 -> 到行政前台补办，工本费20元。 | 门禁卡找不到了 | 工作证掉了
    推荐朋友入职有奖励吗 -> 对方转正后奖励3000元。 | 内推有奖金吗 | 介绍人来上班给多少钱
    迟到会扣钱吗 -> 每月前三次不扣，之后每次50元。 | 上班来晚了罚款吗 | 迟到有什么处罚
    怎么连接VPN -> 安装客户端，用工号登录，即可访问内网。 | 在外面怎么上公司内网 | VPN如何使用
  near: 工资条在哪看 | 婚假有几天 | 医药费怎么报销 | 忘记密码怎么办 | 合同期多长 | 加班有晚餐吗 | 我想撤回离职申请 | 可以在国外办公吗 | 医保按什么比例交 | 离职证明怎么开 | 打印机坏了该找谁 | 会议室预订怎么取消 | 陪产假有多少天 | 公司有宿舍吗 | 年终奖怎么算 | 如何申请加薪 | 早退会扣钱吗 | 怎么断开VPN | 年假能折现吗 | 公积金怎么提取 | 班车能带家属吗 | 试用期工资多少
  off_topic: 外面冷不冷 | 猜个谜语 | 你喜欢什么颜色 | 粽子怎么煮 | 怎么给猫剪指甲 | 轮胎没气了怎么办 | 知道了 | 演唱会门票哪里买 | 动物园几点关门 | 黄河有多长 | 失眠怎么调理 | 怎么申请淘宝退款
en:
  entries: |
    When is payday? -> Salaries are paid on the 25th of each month. | what date do I get my wages | when does my salary come in
    How many vacation days do I get? -> 20 days of paid leave a year. | what's my annual leave entitlement | how much PTO do I have
    How do I claim travel expenses? -> Submit your receipts in the expenses tool to be reimbursed. | I paid for a hotel on a work trip and want it back | travel reimbursement process
    What if I forget to clock in? -> Ask your manager to correct the timesheet. | I didn't punch in this morning | missed my clock-in
    How long is probation? -> Three months. | when do I become permanent | length of the trial period
    Is overtime paid? -> Yes, at time and a half. | do I get extra money for extra hours | will I be compensated for staying late
    How do I resign? -> Give your manager 30 days' notice in writing. | I want to quit | how to hand in my notice
    Can I work from home? -> Yes, two remote days a week. | is remote work allowed | do I have to come to the office every day
    How much does the company put into my pension? -> We match up to 6% of your salary. | what's the retirement match | employer pension contribution
    How do I get proof of income? -> Request a letter in the HR portal. | my mortgage lender needs my salary confirmed | I need an income letter
    Who fixes my laptop? -> The IT desk, on extension 8000. | my computer is broken | laptop won't start, who do I ask
    How do I book a meeting room? -> Add a free room to your calendar invite. | I need a conference room at three | reserve a room
    How long is maternity leave? -> 26 weeks. | how much time off do I get after giving birth | maternity leave duration
    Is there a shuttle bus? -> Yes, from the station at 7:30 and 8:30. | does the company provide transport to the office | do you run a shuttle
    When is the bonus paid? -> With your March salary. | what month do bonuses come | when will I see my bonus
    How do I apply for an internal transfer? -> Use the internal job board after a year in your role. | I'd like to move to another team | switching departments
    What if I lose my badge? -> Reception will issue a new pass. | can't find my access card | my badge is gone
    Is there a reward for referring a friend? -> $1,000 once they pass probation. | do I get anything if I recommend someone for a job | referral bonus
    What is the dress code? -> Smart casual. Jeans are fine. | what should I wear to work | can I come in jeans
    How do I connect to the VPN? -> Install the client and sign in to reach the intranet. | how do I reach the intranet from outside | VPN setup
  near: When is the Christmas party? | how many sick days are there | can I claim medical expenses | What if I forget to clock out? | How long is lunch? | Is overtime compulsory? | I want to take back my resignation | am I allowed to work from abroad | how much does the company put into my health plan | I need proof of address | Who fixes the printer? | I need to cancel a meeting room | how many weeks is paternity leave | Is there a canteen? | how is the bonus calculated | how can I apply for a raise | What if I lose my laptop? | What is the door code? | how to disconnect from the VPN | can I sell my vacation days | how do I withdraw my pension | can my family ride the shuttle bus
  off_topic: is it cold outside | give me a brain teaser | what's your favourite colour | how do I make pancakes | how do I trim a cat's claws | I have a flat tyre | understood | where can I buy concert tickets | when does the zoo close | how long is the Nile | how can I sleep better | how do I return an Amazon order
