# Model-written. suite.py explains the format.
zh:
  negation: |
    我对青霉素过敏 | 我对青霉素不过敏 | 我青霉素过敏
    吃了药还发烧 | 没吃药还发烧 | 服药以后仍然发热
    有医保怎么缴费 | 没有医保怎么缴费 | 有医保的话如何交费
    挂不上号 | 挂上号了 | 挂号失败
    体检前需要空腹 | 体检前无需空腹 | 体检之前要空腹
    晚上睡不着 | 晚上睡得着 | 夜里没法入睡
  opposite: |
    血压高吃什么 | 血压低吃什么 | 血压偏高该吃啥
    这个药饭前吃吗 | 这个药饭后吃吗 | 这药是餐前服用吗
    怎么办理入院 | 怎么办理出院 | 住院手续怎么办
    结果是阳性 | 结果是阴性 | 结果呈阳性
    左眼看不清 | 右眼看不清 | 左边眼睛看不清楚
    可以加大剂量吗 | 可以减少剂量吗 | 能不能增加药量
    扭伤要冷敷吗 | 扭伤要热敷吗 | 扭伤了需不需要冷敷
    肿瘤是良性的 | 肿瘤是恶性的 | 是良性肿瘤
    术前要注意什么 | 术后要注意什么 | 手术之前有哪些注意事项
  number: |
    一天吃三次 | 一天吃两次 | 每天吃3次
    孩子烧到38度 | 孩子烧到40度 | 小孩发烧三十八度
    怀孕12周做什么检查 | 怀孕28周做什么检查 | 怀孕十二周要做哪些检查
    两岁能打这个疫苗吗 | 十岁能打这个疫苗吗 | 2岁可以接种这个疫苗吗
    3号楼怎么走 | 7号楼怎么走 | 三号楼在哪
    半年复查一次 | 三年复查一次 | 六个月复查一次
  direction: |
    从内科转到外科 | 从外科转到内科 | 由内科转去外科
    妈妈会传染给宝宝吗 | 宝宝会传染给妈妈吗 | 宝宝会被妈妈传染吗
    失眠会引起头痛吗 | 头痛会引起失眠吗 | 失眠会不会导致头疼
    先抽血再做B超 | 先做B超再抽血 | 抽完血再做B超
    中药比西药安全吗 | 西药比中药安全吗 | 中药是不是比西药更安全
    把周一的号改到周五 | 把周五的号改到周一 | 星期一的号换到星期五
  replaced: |
    胃镜多少钱 | 肠镜多少钱 | 做胃镜的费用是多少
    感冒能喝咖啡吗 | 感冒能喝豆浆吗 | 感冒了可不可以喝咖啡
    皮肤科在几楼 | 放射科在几楼 | 皮肤科在哪一层
    布洛芬有什么副作用 | 阿莫西林有什么副作用 | 布洛芬的不良反应有哪些
    CT和核磁有什么区别 | CT和彩超有什么区别 | 核磁与CT有何不同
    病历怎么复印 | 病历怎么邮寄 | 如何复印病历
    拔牙疼吗 | 补牙疼吗 | 拔牙痛不痛
    王医生周几出诊 | 李医生周几出诊 | 王大夫星期几坐诊
    报告在哪里取 | 药在哪里取 | 去哪儿拿报告
  added: |
    怎么挂号 | 怎么挂专家号 | 你好，请问如何挂号
    体检多少钱 | 入职体检多少钱 | 做个体检大概什么价格
    怎么预约检查 | 怎么取消预约检查 | 检查应该怎样预约
    咳嗽吃什么药 | 孕妇咳嗽吃什么药 | 咳嗽的话该用啥药
  entries: |
    怎么预约挂号 | 想约个号看病 | 网上能挂号吗
    门诊几点开门 | 早上最早什么时候能看病 | 门诊上班时间
    化验报告在哪里查 | 验血结果怎么看 | 化验单出来了去哪查询
    可以用医保吗 | 能刷社保卡不 | 医保能报吗
    体检前需要空腹吗 | 体检当天早上能吃东西吗
    怎么办理住院 | 入院手续怎么弄
    儿科在几楼 | 带孩子看病去哪一层
    医院有停车场吗 | 开车过去有地方停吗
    胃镜多少钱 | 做个胃镜要花多少
    流感疫苗怎么预约 | 我想打流感针
    病历怎么复印 | 想要一份病历的复印件
    探视时间是几点 | 什么时候可以去看病人
    就诊卡丢了怎么补 | 就诊卡找不到了
    周末有门诊吗 | 星期六能看病吗
    怎么开病假条 | 需要请假证明找谁开
    药品可以邮寄吗 | 药能快递到家吗
    血压高挂什么科 | 高血压应该看哪个科室
    怎么退挂号费 | 不看了挂号的钱能退吗
    可以租轮椅吗 | 哪里能借到轮椅
    拔牙后多久能吃饭 | 刚拔完牙什么时候可以进食
  near: 怎么取消挂号 | 门诊几点关门 | 怎么办理出院 | 眼科在几楼 | 医院有食堂吗 | 肠镜多少钱 | 乙肝疫苗怎么预约 | 血压低挂什么科 | 可以租陪护床吗 | 拔牙后多久能刷牙 | 怎么开出生证明 | 医保卡丢了怎么补 | 发票可以邮寄吗 | 体检前需要憋尿吗 | 夜间有门诊吗
en:
  negation: |
    I am allergic to penicillin | I am not allergic to penicillin | I have a penicillin allergy
    I took my pills today | I haven't taken my pills today | I've taken my medication today
    seeing a doctor with insurance | seeing a doctor without insurance | seeing a physician when insured
    I couldn't book an appointment | I booked an appointment | I failed to book an appointment
    the wound is healing | the wound isn't healing | the wound is getting better
    I have no fever | I have a fever | I don't have a fever
  opposite: |
    what causes high blood pressure | what causes low blood pressure | why does blood pressure get high
    take it before meals | take it after meals | take it prior to eating
    when will I be admitted | when will I be discharged | when is my admission
    my test was positive | my test was negative | I tested positive
    my left knee hurts | my right knee hurts | I have pain in my left knee
    can I increase the dose | can I reduce the dose | may I raise the dosage
    is the tumour benign | is the tumour malignant | is it a benign tumour
    it hurts when I inhale | it hurts when I exhale | it hurts when I breathe in
    my symptoms are improving | my symptoms are worsening | my symptoms are getting better
  number: |
    take two tablets a day | take four tablets a day | take 2 pills daily
    is 200 mg safe | is 800 mg safe | is it safe to take 200mg
    scans at twelve weeks | scans at twenty weeks | scans at 12 weeks
    vaccines for a 2 year old | vaccines for a 12 year old | shots for a two-year-old
    where is ward 3 | where is ward 8 | how do I find ward three
    fast for 24 hours | fast for 12 hours | fast for one day
  direction: |
    transfer from cardiology to neurology | transfer from neurology to cardiology | transfer to neurology from cardiology
    can a mother infect her baby | can a baby infect her mother | can a baby be infected by her mother
    does stress cause insomnia | does insomnia cause stress | can stress lead to insomnia
    is ibuprofen stronger than aspirin | is aspirin stronger than ibuprofen | is aspirin weaker than ibuprofen
    move my visit from Monday to Friday | move my visit from Friday to Monday | reschedule my Monday visit to Friday
    switch from tablets to injections | switch from injections to tablets | change from tablets to injections
  replaced: |
    how much is an MRI | how much is an ultrasound | what does an MRI cost
    can I drink coffee with antibiotics | can I drink alcohol with antibiotics | is coffee ok with antibiotics
    which floor is radiology on | which floor is dermatology on | what floor is the radiology department on
    side effects of metformin | side effects of warfarin | what side effects does metformin have
    can I mix aspirin and codeine | can I mix aspirin and insulin | can I mix codeine and aspirin
    how do I refill a prescription | how do I transfer a prescription | how can I renew a prescription
    is the rash contagious | is the rash permanent | is the rash infectious
    is Dr Patel in today | is Dr Moore in today | is Dr Patel working today
    I feel dizzy | I feel itchy | I feel lightheaded
  added: |
    how do I book a test | how do I book a hearing test | hi, how would I schedule a test
    what helps a cough | what helps a cough during pregnancy | what is good for a cough
    how do I get a referral | how do I cancel a referral | I need a referral, how do I get one
    where is the entrance | where is the staff entrance | where exactly can I find the entrance
  entries: |
    How do I book an appointment? | I'd like to see a doctor | schedule a visit
    What time does the clinic open? | how early can I come in | what are your opening hours
    Where can I see my blood test results? | are my lab results back | how to view my bloodwork
    Do you accept private insurance? | will my health plan cover the visit | can I use my insurance here
    Do I need to fast before surgery? | can I eat on the morning of my operation
    How do I refill my prescription? | I'm running out of my medication
    Which floor is pediatrics on? | where is the children's department
    Is there parking at the hospital? | where can I leave my car
    How much does an MRI cost? | price of an MRI scan
    Can I get a flu vaccine? | do you give flu shots
    How do I request my medical records? | I need a copy of my health file
    What are the visiting hours? | when can I come and see a patient
    Are you open on Saturday? | can I come in on a Saturday
    How do I get a sick note? | my employer wants a doctor's letter
    Can you deliver my medicine? | can my pills be sent to my home
    Who treats high blood pressure? | which doctor should I see for hypertension
    How do I pay my bill? | where do I settle what I owe
    Can I borrow a wheelchair? | are wheelchairs available
    Do you offer video consultations? | can I talk to a doctor online
    How do I register as a new patient? | I've just moved here and want to join the practice
  near: How do I cancel an appointment? | What time does the clinic close? | Do I need to fast after surgery? | Which floor is oncology on? | Is there a cafe at the hospital? | How much does an X-ray cost? | Can I get a tetanus vaccine? | Are you open on Sunday? | Who treats low blood pressure? | How do I dispute my bill? | Can I borrow crutches? | How do I delete my medical records? | How do I transfer my prescription? | Where can I see my urine test results? | Can you recycle my medicine?
