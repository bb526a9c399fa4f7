# Model-written. suite.py explains the format.
zh:
  entries: |
    怎么申请理赔 -> 在App点“我要理赔”，上传病历和发票。 | 住院花的钱怎么找你们报 | 理赔要怎么办理啊 | 出险了该走啥流程
    理赔款多久到账 -> 审核通过后3个工作日内打到您的银行卡。 | 赔的钱几天能下来 | 赔款什么时候打给我
    怎么退保 -> 拨打客服电话申请，退还保单的现金价值。 | 这份保险我不想要了 | 退保手续怎么办
    犹豫期是几天 -> 签收保单后15天。 | 犹豫期有多长 | 买完多少天内可以反悔
    怎么变更受益人 -> 被保险人同意后，在保单服务里提交。 | 受益人想改成我女儿 | 能换受益人吗
    电子保单在哪里下载 -> 在“我的保单”里点下载。 | 我想要一份电子版的合同 | 怎么拿到电子保单
    忘记交保费怎么办 -> 60天宽限期内补交即可，保障不受影响。 | 今年的保费漏交了 | 保费逾期了还能补吗
    有高血压可以投保吗 -> 需要如实告知，由核保决定。 | 血压高能买吗 | 我爸高血压，还能不能上保险
    门诊费用能报销吗 -> 只有意外门诊可以报销。 | 看门诊的钱给报不 | 没住院只看了门诊赔吗
    投保需要体检吗 -> 50岁以下免体检。 | 买之前要先检查身体吗 | 用不用做体检
    保单可以贷款吗 -> 可以，最高为现金价值的80%。 | 能拿保单借钱吗
    最大投保年龄是多少 -> 60周岁。 | 多大岁数就不能买了 | 年龄上限是几岁
    在国外出险能赔吗 -> 境外意外可以赔付，请保留当地医院的单据。 | 出国旅游受伤了管不管 | 境外发生事故有保障吗
    怎么修改扣款银行卡 -> 在保单服务里选择“交费账户变更”。 | 想换张卡交保费 | 扣费的卡怎么换
    理赔被拒了怎么办 -> 可以补充材料申请复核。 | 你们不给赔，我要申诉 | 拒赔了还有办法吗
    免赔额是多少 -> 每年1万元。 | 花到多少钱以上才给报 | 免赔额多高
    保险什么时候生效 -> 交费成功的次日零点。 | 买了之后几时开始保 | 保障从哪天算起
    怎么联系人工客服 -> 拨打95500后按0。 | 转人工 | 我要找真人
    车被追尾了怎么报案 -> 拍下现场照片，48小时内拨打报案电话。 | 后车撞了我，怎么报保险
    第二年续保会涨价吗 -> 保费随年龄调整。 | 明年的保费会不会更贵 | 续保价格会上调吗
  near: 如何撤回理赔申请 | 退保的钱多久到账 | 等待期有几天 | 投保人怎么变更 | 电子发票在哪里下载 | 保费交重复了怎么办 | 得了糖尿病还能投保吗 | 牙科费用可以报销吗 | 理赔需要体检吗 | 保单能转让吗 | 最小投保年龄是多少 | 我想解绑扣款银行卡 | 投保被拒了咋办 | 保额是多少 | 保险什么时候到期 | 怎么投诉人工客服 | 车被偷了如何报案 | 第二年续保会降价吗 | 理赔要交税吗 | 受益人可以写几个 | 怎么复效 | 保单丢了怎么办
  off_topic: 周末去哪玩 | 帮我翻译一句话 | 你好笨啊 | 土豆发芽能吃吗 | 英语四级怎么报名 | 手机进水了怎么办 | 嗯嗯 | 怎么申请廉租房 | 超市几点开门 | 太阳有多大 | 头晕是怎么回事 | 怎么修改微信昵称
en:
  entries: |
    How do I file a claim? -> Tap New Claim in the app, and upload your bills and photos. | I had an accident and want you to cover it | what's the procedure for claiming | need to submit a claim
    How long does a payout take? -> The money reaches your bank three days after approval. | when will I get my money | how soon are claims paid
    How do I cancel my policy? -> Call us, and we refund the unused premium. | I don't want this insurance any more | terminate my cover please
    How long is the cooling-off period? -> You have 14 days from purchase. | how many days do I have to change my mind | cooling off length
    How do I change my beneficiary? -> Submit the form under Policy Services. | I want my daughter to be the beneficiary instead | update beneficiary
    Where can I download my policy documents? -> Under My Policies, as a PDF. | I need a copy of my contract | where's my policy PDF
    What if I miss a payment? -> You have a 30-day grace period, and stay covered. | I forgot to pay this month's premium | my premium is overdue
    Can I get cover with high blood pressure? -> Usually yes, if you declare it. | I have hypertension, will you insure me | does high blood pressure rule me out
    Is dental treatment covered? -> Only after an accident. | will you pay for the dentist | does the plan include teeth
    Do I need a medical exam? -> Not if you are under 50. | is a physical required | must I see a doctor before buying
    Can I borrow against my policy? -> Yes, up to 80% of its cash value. | can I take a loan on my life insurance
    What is the maximum age to apply? -> 65. | am I too old to sign up | upper age limit
    Am I covered abroad? -> Yes, worldwide for trips of up to 90 days. | does my insurance work in other countries | what if I get hurt overseas
    How do I change my payment card? -> Open Billing and add the new card. | I want to pay with a different card | update my card details
    What if my claim is denied? -> You may appeal with more evidence. | you rejected my claim, can I challenge that | claim turned down, what now
    How much is the deductible? -> $500 a year. | what do I pay out of pocket before you pay | what's my excess
    When does my coverage start? -> At midnight after you pay. | from what date am I insured | when does the policy kick in
    How do I talk to an agent? -> Call 555-0100 and press 0. | get me a real person | I want to speak to someone
    Does home insurance cover flooding? -> Only with the flood add-on. | my basement flooded, am I covered
    Will my premium go up at renewal? -> It is adjusted each year for your age. | is it going to cost more next year | do renewal prices rise
  near: I want to withdraw a claim | How long does a quote take? | how can I renew my policy | How long is the waiting period? | I need to change my address | where do I upload my policy documents | What if I duplicate a payment? | can someone with diabetes get cover | is fertility treatment included | Do I need a police report? | Can I sell my policy? | What is the minimum age to apply? | I'd like to remove my payment card | what happens if my application is denied | How much is the commission? | when does my cover end | How do I become an agent? | will home insurance cover earthquakes | Will my premium go down at renewal? | is a payout taxed | how many beneficiaries can I have | who pays the deductible
  off_topic: where should I go this weekend | translate this for me | you're useless | can I eat sprouted potatoes | how do I sign up for a marathon | I dropped my phone in water | mhm | how do I apply for a green card | when does the supermarket open | how big is the sun | why am I dizzy | how do I change my Instagram handle
