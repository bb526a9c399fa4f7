# Model-written, without sight of the bundled word lists. suite.py explains the format.
zh:
  entries: |
    怎么查询话费余额 -> 发送YE到10000，或在App首页查看。 | 我手机里还有多少钱 | 话费还剩多少在哪看
    怎么充值 -> 可以在App、微信或营业厅交费。 | 我要交话费 | 如何给手机充钱
    流量用完了怎么办 -> 可以购买加油包，10元5GB，当月有效。 | 这个月流量不够用了 | 没流量了咋整
    怎么更换套餐 -> 在App的“我的套餐”里变更，次月生效。 | 想改个别的套餐 | 套餐可以变更吗
    怎么开通国际漫游 -> 出境前在App里开通，即时生效。 | 下周出国，手机在国外怎么才能用 | 国际漫游如何办理
    宽带怎么安装 -> 在App预约，师傅会在两天内上门。 | 家里想装个宽带 | 我要拉网线，怎么申请
    网速很慢怎么办 -> 先重启光猫和路由器，仍然卡顿请报修。 | 家里的网特别卡 | 上网速度太慢了
    忘记服务密码怎么办 -> 在App登录页用身份证和短信验证码重置。 | 服务密码想不起来了 | 怎么找回服务密码
    手机卡丢了怎么补办 -> 先挂失，再带身份证到营业厅补卡。 | SIM卡掉了想补一张 | 电话卡不见了
    可以携号转网吗 -> 可以，发送CXXZ到10000查询资格。 | 换运营商能保留原来的号码吗 | 怎么办携号转网
    为什么被停机了 -> 一般是欠费，补交后十分钟内恢复。 | 我的号怎么突然停了 | 手机停机是什么原因
    怎么办理副卡 -> 主卡机主带身份证办理，每张每月10元，可与家人共享套餐。 | 想给家人加一张副卡
    营业厅周末上班吗 -> 周六周日9点到17点照常营业。 | 星期天营业厅开门吗 | 周六能去厅里办业务不
    怎么屏蔽骚扰电话 -> 在App里免费开启防骚扰，推销电话会被拦截。 | 老有推销电话打进来，能拦截吗 | 不想再接到骚扰电话
    搬家了宽带怎么迁移 -> 申请移机即可，同城免费。 | 换了住处，宽带能移过去吗 | 宽带移机怎么办
    积分可以换什么 -> 可以兑换话费、流量和礼品。 | 积分有啥用 | 积分能兑换哪些东西
    怎么打印通话记录 -> 在App的详单查询里下载，可查半年。 | 想导出上个月的通话详单
    合约提前解除要付违约金吗 -> 要，按剩余月份月费的30%收取。 | 合约没到期就不用了，要赔钱吗
    收不到短信怎么办 -> 请检查拦截设置并重启手机。 | 短信一直进不来 | 别人给我发信息我都没收到
    怎么修改WiFi密码 -> 登录192.168.1.1，在无线设置里修改。 | 无线网密码在哪改
    学生有优惠吗 -> 凭学生证可办校园套餐，每月29元。 | 大学生办卡能便宜点吗
    号码可以过户吗 -> 可以，双方带身份证到营业厅变更机主。 | 想把号码转到我老婆名下
    没用完的流量会清零吗 -> 套餐内流量可以结转到下个月。 | 剩下的流量下个月还能用吗
    怎么设置呼叫转移 -> 拨打*72加上目标号码。 | 想把来电转接到另一个号上
    家里没有信号怎么办 -> 请提供地址，工程师会上门检测。 | 我家屋里手机信号很差
  near: 怎么查询积分余额 | 怎么提现 | 通话时长用完了怎么办 | 怎么更换号码 | 怎么关闭国际漫游 | 宽带怎么拆除 | 忘记邮箱密码怎么办 | 身份证丢了怎么补办 | 为什么被扣费了 | 怎么注销副卡 | 营业厅晚上上班吗 | 怎么举报骚扰电话 | 怎么删除通话记录 | 发不出短信怎么办 | 怎么修改WiFi名称 | 军人有优惠吗 | 号码可以自选吗 | 没用完的积分会清零吗 | 怎么取消呼叫转移 | 怎么设置彩铃 | 机顶盒怎么安装 | 怎么开通来电显示 | 宽带多少钱一年 | 积分可以送人吗 | 家里没有电怎么办
  off_topic: 明天限号吗 | 讲个鬼故事 | 你是男是女 | 蛋糕怎么烤 | 感冒吃什么药 | 怎么办护照 | 谢谢啦 | 油价涨了吗 | 狗狗多久洗一次澡 | 高考多少分能上一本 | 附近哪里有火锅 | 怎么退机票 | 呃呃 | 空调不制冷 | 社保怎么转移
en:
  entries: |
    How do I check my balance? -> Text BAL to 150, or open the app to see your credit. | how much credit have I got left | where can I see my balance
    How do I top up? -> Add credit in the app, online or with a voucher. | I need to put more money on my phone | ways to add credit
    What if I run out of data? -> Buy a 5 GB add-on for $10. It lasts until the end of the month. | I've used up all my data | no gigabytes left, what now
    How do I change my plan? -> Pick a new tariff under My Plan. It starts on your next bill. | I want to move to a different tariff | can I switch plans
    How do I activate roaming? -> Turn it on in the app before you go abroad. | I'm going to Spain, how do I make my phone work there | please enable roaming for me
    How do I get broadband installed? -> Book online, and an engineer will visit within a week. | I want internet set up at my house | can someone come and put in broadband
    Why is my internet slow? -> Restart the router. If the speed stays low, report a fault. | my connection is crawling | pages take forever to load
    What if I forget my PIN? -> Reset it in the app with a code that we text you. | I can't remember my PIN | forgot pin code
    How do I replace a lost SIM card? -> Block it in the app, and we post a new one the same day. | my SIM is missing and I need a new one | lost my sim
    Can I keep my number when I join? -> Yes. Ask your old network for a porting code. | can I bring my existing number over from another carrier | how to port my number to you
    Why was my line suspended? -> Usually a bill is overdue. Service returns ten minutes after you pay. | you've cut off my service, why | my line got suspended and I don't know the reason
    How do I add a family member? -> Add up to four extra lines to your account for $10 each. | I'd like to put my daughter on my account
    Are your stores open on weekends? -> Yes, from 9 to 5 on Saturday and Sunday. | can I visit a shop on Sunday | do the stores open Saturdays
    How do I block spam calls? -> Turn on Call Shield in the app to stop nuisance callers. | telemarketers keep ringing me | how can I stop junk calls
    Can I take my broadband when I move house? -> Yes, give us your new address two weeks ahead. | I'm relocating, what happens to my internet | moving home and want to keep my broadband
    What can I spend my points on? -> Redeem them for credit, data or gifts. | what are reward points good for | what do my points get me
    How do I download my call history? -> Itemised records for six months are under Usage. | I need a list of the calls I made last month
    Is there a fee for leaving early? -> Ending a contract early costs 30% of the remaining charges. | will I be charged if I cancel before my contract ends
    Why can't I receive texts? -> Check your blocked list and restart the phone. | SMS messages aren't coming through | I'm not getting any texts
    How do I change my wifi password? -> Sign in to the router at 192.168.1.1 and open Wireless. | I want to set a new wireless password
    Do students get a discount? -> Yes, 20% off with a valid university ID. | is it cheaper if I'm at college
    Can I transfer my account to someone else? -> Yes, both of you must bring ID to a store to change the owner. | I want to put the account in my wife's name
    Does unused data roll over? -> Yes, it carries over for one month. | can I use leftover data next month
    How do I set up call forwarding? -> Dial *72 and then the number to divert to. | I want my calls diverted to another phone
    Why is there no signal at home? -> Send us your address, and we will check coverage. | I get zero bars in my house
  near: How do I check my voicemail? | What if I run out of minutes? | How do I change my number? | How do I deactivate roaming? | How do I get broadband removed? | Why is my bill high? | What if I forget my username? | How do I replace a cracked screen? | How do I remove a family member? | Are your stores open at night? | How do I block international calls? | How do I delete my call history? | Is there a fee for paying late? | Why can't I send texts? | How do I change my wifi name? | Do nurses get a discount? | Can I transfer my credit to someone else? | How do I stop call forwarding? | How do I set up call waiting? | How do I earn points? | How much is broadband? | Why was my payment declined? | How do I unblock calls? | Can I choose my number when I join? | How do I activate my SIM card?
  off_topic: is there traffic on the highway | tell me a ghost story | are you a boy or a girl | how do I ice a cake | what should I take for a cold | how do I renew my passport | cheers mate | have gas prices gone up | how often should I bathe my dog | what grades do I need for law school | any sushi places around here | how do I cancel my flight | ummm | my fridge is warm | when can I draw my pension
