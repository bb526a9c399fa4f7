# Model-written, without sight of the bundled word lists. suite.py explains the format.
zh:
  entries: |
    怎么办理会员卡 -> 带身份证到前台办理，或在小程序里选好卡种后付款。 | 我想办张卡 | 如何成为你们的会员
    年卡多少钱 -> 年卡2980元，不限次数。 | 办一年要多少钱 | 请问年卡什么价格
    健身房几点开门 -> 每天早上6点半开始营业。 | 早上最早几点能去 | 你们什么时候开始营业
    会员卡可以暂停吗 -> 每年可以免费停卡一次，最长60天，有效期顺延。 | 要出差两个月，卡能先停一下吗 | 能不能请假停卡
    会员卡可以转给别人吗 -> 可以转让一次，双方到前台办理，手续费200元。 | 我的卡想转让给朋友 | 能转卡不
    怎么申请退卡 -> 到前台填写申请，剩余费用15个工作日内退回。 | 不想练了，卡能退吗 | 退卡流程是什么
    怎么预约私教课 -> 在小程序的“私教”页面选择教练和时间。 | 私教怎么约 | 想约一节私教课
    可以更换教练吗 -> 可以，告诉前台即可，剩余课时不变。 | 对现在的教练不满意，想换一个 | 教练能换不
    瑜伽课在哪里上 -> 在二楼的3号操房。 | 瑜伽教室在几楼 | 上瑜伽去哪个房间
    游泳池水温是多少 -> 全年恒温，保持在27度左右。 | 泳池的水多少度 | 游泳的水凉不凉
    有地方洗澡吗 -> 更衣室里有淋浴间，全天供应热水。 | 练完能冲个澡吗 | 有没有淋浴
    储物柜怎么租 -> 到前台登记，长期柜每月50元。 | 想长期租个柜子放东西 | 租储物柜要怎么弄
    停车收费吗 -> 会员凭卡免费停车两小时。 | 开车过去要交停车费吗 | 停车免费不
    可以带朋友来吗 -> 每月可以免费带一位朋友同行。 | 我朋友想跟我一起去练行吗
    可以免费体验吗 -> 新客户可以免费试练一次，请提前一天预约。 | 办卡前能先试练一次吗 | 有没有免费的体验
    手环丢了怎么办 -> 到前台挂失并补办，工本费30元。 | 我的手环找不到了 | 手环不见了能补吗
    儿童可以进游泳池吗 -> 6岁以上的儿童可以在家长陪同下游泳。 | 小孩能下水游泳吗
    春节期间营业吗 -> 除夕到初三休息，初四起正常营业。 | 过年你们开门吗 | 春节放不放假
    怎么开发票 -> 在小程序的订单页面申请电子发票。 | 发票在哪里申请
    可以分期付款吗 -> 支持信用卡和花呗分3期或12期。 | 能不能按月分着付
    体测怎么做 -> 找巡场教练即可，用仪器测体脂和肌肉量，约5分钟。 | 想测一下体脂
    会员卡能在其他门店用吗 -> 通卡可以在全市所有分店使用，单店卡不可以。 | 去别的分店能刷我这张卡吗
    怎么查询剩余课时 -> 打开小程序，在“我的课程”里查看。 | 我还剩几节课
    提供毛巾吗 -> 前台免费提供，用完请放回回收筐。 | 毛巾需要自己带吗
    怎么开通自动续费 -> 在小程序的会员页面打开自动续费开关。 | 自动续费在哪里开启
  near: 怎么注销会员卡 | 月卡多少钱 | 健身房几点关门 | 私教课可以转给别人吗 | 怎么取消私教课 | 可以更换手机号吗 | 拳击课在哪里上 | 游泳池水深是多少 | 有地方吃饭吗 | 储物柜怎么退租 | 充电收费吗 | 可以带宠物来吗 | 手机丢了怎么办 | 孕妇可以进游泳池吗 | 国庆期间营业吗 | 怎么作废发票 | 可以现金付款吗 | 怎么查询剩余积分 | 提供拖鞋吗 | 怎么关闭自动续费 | 两年卡多少钱 | 儿童可以进桑拿房吗 | 怎么撤销退卡申请 | 瑜伽课多少钱 | 优惠券能在其他门店用吗
  off_topic: 今天股市怎么样 | 帮我写一首诗 | 你叫什么名字 | 红烧肉放多少糖 | 怎么考驾照 | 电脑蓝屏了 | 去北京的火车几点开 | 哈哈哈哈 | 公积金怎么提取 | 唐朝是哪年建立的 | 我的快递到哪了 | 晚安 | 孩子不爱写作业怎么办 | 附近有没有药店 | 路由器怎么设置
en:
  entries: |
    How do I become a member? -> Sign up at the front desk with photo ID, or join online in five minutes. | I'd like to join the gym | where do I sign up
    How much is an annual membership? -> Twelve months cost $480, paid up front. | what's the price for a full year | yearly membership cost
    What time does the gym open? -> Doors open at 5:30 every morning. | how early can I come in the morning | when do you open
    Can I freeze my membership? -> Yes, you can put it on hold for up to three months a year at no charge. | I'm away for two months, can I pause my plan | is it possible to put my membership on hold
    Can I transfer my membership to someone else? -> Yes, once, for a $25 fee. Both of you must come to the desk. | can my brother take over my membership | I want to give my membership to a friend
    How do I cancel my membership? -> Give us 30 days' notice by email or at the desk, and your contract ends. | I want to quit the gym | how can I end my contract
    How do I book a personal trainer? -> Choose a coach and a time under Training in the app. | I'd like to schedule a session with a trainer | how to get one-on-one coaching
    Can I change my trainer? -> Yes. Tell the front desk, and your remaining sessions move to the new coach. | I'm not happy with my coach and want a different one | can I switch trainers
    Where are the yoga classes held? -> In Studio 3 on the second floor. | which room is yoga in | where do I go for yoga
    How warm is the swimming pool? -> The water is heated to 82°F all year. | what's the pool temperature | is the pool heated
    Are there showers? -> Both changing rooms have hot showers. | can I wash after my workout | do you have somewhere to shower
    How do I rent a locker? -> Ask at the desk. A private locker is $10 a month. | I'd like my own locker to keep my stuff in | can I hire a locker
    Is parking free? -> Members park free for two hours in the garage behind the club. | do I have to pay to park | how much does it cost to leave my car there
    Can I bring a guest? -> Members get one guest pass a month for a friend or relative. | can my friend come and work out with me
    Do you offer a free trial? -> New customers get a three-day pass at no cost. | can I try the gym before I join | is there a trial pass
    What if I lose my key fob? -> The front desk will block it and issue a replacement for $5. | I can't find my fob | my key fob has gone missing
    Can children use the pool? -> Children aged six and over may swim with a parent. | are kids allowed to swim
    Are you open on Christmas Day? -> No, we are closed on December 25. | can I work out on Christmas | is the gym open on Xmas
    How do I get an invoice? -> Download it under Payments in the app. | I need a receipt for my employer
    Can I pay in installments? -> Yes, the fee can be split into three or twelve monthly payments. | can I spread the cost over a few months
    How do I get a body composition scan? -> Ask any coach. The scan measures body fat and muscle in five minutes. | I'd like to have my body fat measured
    Can I use other branches? -> The Plus plan gets you into all of our locations. | does my pass work at your other locations
    How do I check my remaining sessions? -> Open the app and look under My Classes. | how many sessions do I have left
    Do you provide towels? -> Yes, pick one up for free at reception. | do I need to bring my own towel
    How do I turn on auto-renewal? -> Switch it on under Membership in the app. | I want my membership to renew automatically
  near: How do I become an instructor? | How much is a weekly membership? | What time does the gym close? | Can I upgrade my membership? | How do I cancel my class? | How do I book a squash court? | Can I change my email? | Where are the boxing classes held? | How deep is the swimming pool? | Are there saunas? | How do I return a locker? | Is childcare free? | Can I bring a dog? | Do you offer a student discount? | What if I lose my phone? | Can children use the treadmills? | Are you open on Easter Sunday? | How do I dispute an invoice? | Can I pay in cash? | How do I check my remaining points? | Do you provide goggles? | How do I turn off auto-renewal? | How do I unfreeze my membership? | How much are the yoga classes? | How warm is the steam room?
  off_topic: how is the stock market today | write me a poem | what's your name | how long do I roast a chicken | how do I get a driving licence | my laptop won't boot | when is the next train to Boston | hahaha | how do I file my taxes | when did Rome fall | where is my parcel | good night | my son won't do his homework | is there a pharmacy nearby | how do I set up a router
